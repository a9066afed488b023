"""Compute the features of every candidate of every name in a document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sanaphor.document import Document
from sanaphor.knowledge.linkers.features import context
from sanaphor.knowledge.linkers.features.candidates import Name, names_in, note_fuller_names
from sanaphor.knowledge.linkers.features.coherence import topic_fits
from sanaphor.knowledge.linkers.features.definitions import FEATURES
from sanaphor.knowledge.linkers.features.reader import Reader, encoder_clues
from sanaphor.knowledge.linkers.features.said import Said
from sanaphor.knowledge.linkers.features.topics import Vectors, topics_of_model
from sanaphor.knowledge.role_phrases import role_phrases
from sanaphor.knowledge.spellings import lower_words
from sanaphor.models import load_model

_ASKED_ABOUT = 0.5
"""The notability of a name with no words around it. Who looks up a bare name expects it to be known."""
_USUAL_FIT = {"nearby_words": 0.3, "whole_text": 0.3, "other_names": 0.3, "total": 0.9}
"""Stands in where the name is the whole text, since zeros would count as evidence against it."""


class FeatureMatrix(NamedTuple):
    uses: list[context.NameContext]
    """The names that have public candidates, and that stand for no fuller name."""
    forms: list[str]
    """Each name's form, which has weights of its own: "Jordan" is less sure than "Michael Jordan"."""
    rows: NDArray[np.float64]
    """The `FEATURES` of the first name's candidates, then of the second's, and so on."""
    sizes: list[int]
    """How many candidates each name has."""
    clues: Vectors | None
    """What the reader reads of each name."""


def document_names(document: Document) -> list[list[Name]]:
    """Return the names of each cluster, with their candidates."""
    names = [names_in(document, cluster) for cluster in document.clusters]
    note_fuller_names(names)
    return names


def candidate_features(
    document: Document, names: list[list[Name]], reader: Reader | None
) -> FeatureMatrix | None:
    """Return the features of the names' candidates, or None if no name has a public candidate."""
    independent = [name for of_cluster in names for name in of_cluster if not name.fuller]
    if not (known := [name for name in independent if name.counts]):
        return None
    text = context.TextContext(document, independent, topics_of_model(document.model_folder))
    uses, clues, expected = list(_uses(text, names)), encoder_clues(document, known), None
    if reader:
        notabilities = [0.0] * len(uses)
        if clues is not None and load_model(document.model_folder).version.startswith(reader.network):
            notabilities, expected = reader.notabilities(clues).tolist(), reader.topics(clues)
        for use, notability in zip(uses, notabilities, strict=True):
            if use.name.person:
                use.notability = _ASKED_ABOUT if _is_asked_about(use) else notability
                use.notability_of_roles = (
                    reader.notability_of_roles(use.said.terms) if use.said.terms else 0.0
                )
    roles = text.topics.of_passages(use.said.words for use in uses)
    fits = topic_fits(document.text, text.words, known, text.topics, roles, expected)
    if _is_asked_about(uses[0]) and text.words <= set(lower_words(uses[0].name.mentions[0].text)):
        fits = (fit._replace(**_USUAL_FIT) if fit.is_known else fit for fit in fits)
    candidates = (context.CandidateContext(use, iri, next(fits)) for use in uses for iri in use.name.counts)
    values = [feature.value for feature in FEATURES]
    rows = np.array([value(c) for c in candidates for value in values], np.float64).reshape(-1, len(values))
    return FeatureMatrix(uses, list(map(_form, uses)), rows, [len(name.counts) for name in known], clues)


def _uses(text: context.TextContext, names: list[list[Name]]) -> Iterator[context.NameContext]:
    document = text.document
    # What is said of "Paul Simon" in one cluster, or of "Simon", holds for all who are called Paul Simon.
    said: dict[object, Said] = defaultdict(Said)

    def key(name: Name) -> object:
        full = name.fuller[0] if len(name.fuller) == 1 else name
        return (full.person.words[0], full.person.words[-1]) if full.person and full.person.is_full else full

    for cluster, of_cluster, phrases in zip(document.clusters, names, role_phrases(document), strict=True):
        for bearer in of_cluster and {key(name) for name in of_cluster if name.counts or name.fuller}:
            said[bearer].add(cluster, phrases, document.facts)
    for cluster, of_cluster in zip(document.clusters, names, strict=True):
        if known := [name for name in of_cluster if name.counts and not name.fuller]:
            in_cluster = context.ClusterContext(cluster, [name for name in of_cluster if not name.fuller])
            yield from (context.NameContext(text, in_cluster, name, said[key(name)]) for name in known)


def _is_asked_about(use: context.NameContext) -> bool:
    """Say whether a name is the whole text, or is given as its heading. It would look like a signature."""
    first, text = use.name.mentions[0], use.text.document.text
    is_heading = first.given and text.startswith("\n\n", first.end)
    return not text[: first.begin].strip() and (is_heading or not text[first.end :].strip(" .\r\n"))


def _form(use: context.NameContext) -> str:
    name, category = use.name.text, use.cluster.category
    if " " not in name and name.isupper():
        return "acronym"
    is_long = use.name.person.is_full if use.name.person else " " in name
    kind = category if category in ("person", "place", "organization") else "other"
    return f"{'long' if is_long else 'short'} {kind}"
