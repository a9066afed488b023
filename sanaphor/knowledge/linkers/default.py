"""The default linker: a logistic model of whether each candidate is right. No candidate need be."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sanaphor.document import Candidate, Document, LinkSource, Mention
from sanaphor.knowledge.linkers.features.evidence import FEATURES, TOPIC_FEATURES, Evidence, weigh
from sanaphor.knowledge.linkers.features.topics import shipped_topics
from sanaphor.knowledge.types.descriptions import with_described_types
from sanaphor.models import LINKER_MODEL

Floats = NDArray[np.float64]
Weights = Mapping[str, Floats]
"""Of the features, for each form of name."""

LEAST_PROBABILITY = 0.3
"""Under a half, since a name's probability is often shared among titles of what is nearly one thing."""

_MOST_REASONS = 4
_TOPIC = len(FEATURES) - len(TOPIC_FEATURES)
# The topic's features mean something only together.
_REASONS = (*FEATURES[1:_TOPIC], "how its topic fits the context")


def link(document: Document) -> Document:
    document = with_described_types(document)
    if not (evidence := weigh(document, shipped_topics())):
        return document
    of_names = zip(evidence.names, _ranked(evidence), strict=True)
    ranked = {mention.span: candidates for name, candidates in of_names for mention in name.mentions}

    def linked(mention: Mention) -> Mention:
        if not (candidates := ranked.get(mention.span)):
            return mention
        probability = candidates[0].probability or 0.0
        if mention.own_link or probability < LEAST_PROBABILITY:
            return replace(mention, candidates=candidates)
        return replace(
            mention,
            candidates=candidates,
            own_link=candidates[0].entity,
            link_source=LinkSource.LINKER,
            own_confidence=probability,
        )

    return document.map_mentions(linked)


def _weighted(evidence: Evidence, weights: Weights) -> Floats:
    """What each feature adds to each candidate's log odds."""
    of_names = np.array([weights[form] for form in evidence.forms])
    terms: Floats = evidence.rows * np.repeat(of_names, evidence.sizes, axis=0)
    return terms


def probabilities(terms: Floats, sizes: list[int]) -> Floats:
    """Those of one name's candidates may not sum to more than 1."""
    alone = 1 / (1 + np.exp(-np.clip(terms.sum(axis=1), -30, 30)))
    totals = np.add.reduceat(alone, np.cumsum([0, *sizes[:-1]]))
    shared_out: Floats = alone / np.repeat(np.maximum(totals, 1.0), sizes)
    return shared_out


def _ranked(evidence: Evidence) -> Iterator[tuple[Candidate, ...]]:
    """Yield each name's candidates, likeliest first."""
    terms = _weighted(evidence, _weights())
    chances, reasons = iter(probabilities(terms, evidence.sizes).tolist()), _reasons(terms)
    for name in evidence.names:
        candidates = [
            Candidate(entity, count, entity in name.exact, next(chances), next(reasons))
            for entity, count in name.counts.items()
        ]
        yield tuple(sorted(candidates, key=lambda candidate: -(candidate.probability or 0.0)))


def _reasons(terms: Floats) -> Iterator[tuple[tuple[str, float], ...]]:
    terms = np.column_stack((terms[:, 1:_TOPIC], terms[:, _TOPIC:].sum(axis=1)))
    weightiest = np.argsort(-np.abs(terms), axis=1)[:, :_MOST_REASONS]
    amounts = np.take_along_axis(terms, weightiest, axis=1).round(2)
    for features, row in zip(weightiest.tolist(), amounts.tolist(), strict=True):
        yield tuple([(_REASONS[i], amount) for i, amount in zip(features, row, strict=True) if amount])


@cache
def _weights() -> Weights:
    of_form = json.loads((LINKER_MODEL / "weights.json").read_bytes())
    return {form: np.array([weights[feature] for feature in FEATURES]) for form, weights in of_form.items()}
