"""Compute the features of every candidate of every name in a document."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sanaphor.document import Document
from sanaphor.knowledge.linkers.features import context
from sanaphor.knowledge.linkers.features.candidates import Name, names_in
from sanaphor.knowledge.linkers.features.coherence import topic_fits
from sanaphor.knowledge.linkers.features.definitions import FEATURES
from sanaphor.knowledge.linkers.features.topics import topics_of_model


class FeatureMatrix(NamedTuple):
    names: list[Name]
    """The names that have candidates."""
    forms: list[str]
    """Each name's form, which has weights of its own: "Jordan" is less sure than "Michael Jordan"."""
    rows: NDArray[np.float64]
    """The `FEATURES` of the first name's candidates, then of the second's, and so on."""
    sizes: list[int]
    """How many candidates each name has."""


def candidate_features(document: Document) -> FeatureMatrix | None:
    """Return the features of the document's candidates, or None if no name has a candidate."""
    clusters = [(cluster, names) for cluster in document.clusters if (names := names_in(document, cluster))]
    every_name = [name for _, names in clusters for name in names]
    if not (known := [name for name in every_name if name.counts]):
        return None
    text = context.TextContext(document, every_name, topics_of_model(document.model_folder))
    uses = []
    for cluster, names in clusters:
        in_cluster = context.ClusterContext(cluster, names)
        uses += [context.NameContext(text, in_cluster, name) for name in names if name.counts]
    fits = topic_fits(document.text, text.words, known, text.topics)
    candidates = (context.CandidateContext(use, iri, next(fits)) for use in uses for iri in use.name.counts)
    values = [feature.value for feature in FEATURES]
    rows = np.array([[value(candidate) for value in values] for candidate in candidates], np.float64)
    forms = [_form(use.name.text, use.cluster.category) for use in uses]
    return FeatureMatrix(known, forms, rows, [len(name.counts) for name in known])


def _form(name: str, category: str) -> str:
    if " " not in name and name.isupper():
        return "acronym"
    return f"{'long' if ' ' in name else 'short'} {category if category in ('person', 'place') else 'other'}"
