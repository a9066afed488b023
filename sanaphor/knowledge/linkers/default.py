"""The default linker: a logistic model of whether each candidate is right. No candidate need be."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sanaphor.document import Candidate, Document, LinkSource, Mention, Span
from sanaphor.knowledge.classes import Fit, fit
from sanaphor.knowledge.descriptions import with_described_types
from sanaphor.knowledge.evidence import FEATURES, Evidence, Name, is_demonym, weigh
from sanaphor.knowledge.manifests import is_entity
from sanaphor.knowledge.topics import shipped_topics
from sanaphor.models import LINKER_MODEL

_LEAST_PROBABILITY = 0.5
_MOST_REASONS = 4
_FIRST_TOPIC_FEATURE = FEATURES.index("its topic is known")
_REASONS = (*FEATURES[1:_FIRST_TOPIC_FEATURE], "how its topic fits the context", "your own KB has the name")
_TYPE_CLASHES = FEATURES.index("its type clashes")
_OWN_ENTITY = 4.0
"""The least log odds of the user's own entity, and minus the most of its public namesakes."""


def link(document: Document) -> Document:
    document = with_described_types(document)
    ranked: dict[Span, tuple[Candidate, ...]] = {}
    for evidence in weigh(document, shipped_topics()):
        candidates = tuple(c for c in _ranked(evidence) if not _is_their_homeland(document, evidence.name, c))
        ranked.update(dict.fromkeys((mention.span for mention in evidence.name.mentions), candidates))

    def linked(mention: Mention) -> Mention:
        candidates = ranked.get(mention.span)
        if not candidates:
            return mention
        probability = candidates[0].probability or 0.0
        if mention.own_link or probability < _LEAST_PROBABILITY:
            return replace(mention, candidates=candidates)
        return replace(
            mention,
            candidates=candidates,
            own_link=candidates[0].entity,
            link_source=LinkSource.LINKER,
            own_confidence=probability,
        )

    return document.map_mentions(linked)


def _ranked(evidence: Evidence) -> tuple[Candidate, ...]:
    name = evidence.name
    rows = np.array(evidence.rows)
    terms = rows * _weights()[evidence.form]
    log_odds = terms.sum(axis=1)
    ownership = _ownership(name, log_odds, rows[:, _TYPE_CLASHES] > 0)
    probabilities = shared_out(log_odds + ownership).tolist()
    # The topic's features mean something only together.
    terms = np.column_stack(
        (terms[:, 1:_FIRST_TOPIC_FEATURE], terms[:, _FIRST_TOPIC_FEATURE:].sum(axis=1), ownership)
    )
    weightiest = np.argsort(-np.abs(terms), axis=1)[:, :_MOST_REASONS]
    candidates = (
        Candidate(
            entity,
            count,
            entity in name.exact,
            probability,
            tuple((_REASONS[i], round(row[i], 2)) for i in features if row[i]),
        )
        for (entity, count), probability, row, features in zip(
            name.counts.items(), probabilities, terms.tolist(), weightiest.tolist(), strict=True
        )
    )
    return tuple(sorted(candidates, key=lambda candidate: -(candidate.probability or 0.0)))


def _ownership(name: Name, log_odds: NDArray[np.float64], clashes: NDArray[np.bool_]) -> NDArray[np.float64]:
    """What lifts a user's own entity over its namesakes: no public text links to it, so it has no counts."""
    is_own = np.array([entity in name.exact and not is_entity(entity) for entity in name.counts])
    if " " not in name.text:
        is_own &= ~clashes
    if not is_own.any():
        return np.zeros(len(is_own))
    lift = max(_OWN_ENTITY - log_odds[is_own].max(), 0.0)
    return np.where(is_own, lift, np.minimum(-_OWN_ENTITY - log_odds, 0.0))


def _is_their_homeland(document: Document, name: Name, candidate: Candidate) -> bool:
    """Wikipedia links "the French" to France, but they are not the country."""
    entity = document.facts.entities[candidate.entity]
    return (
        (name.mentions[0].category != "place" or name.text.endswith("ans"))
        and is_demonym(name.text, entity.label)
        and fit(document.facts, entity.types, "place") is Fit.MATCH
    )


def shared_out(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """Turn the log odds of a name's candidates into probabilities, which may not sum to more than 1."""
    alone = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    probabilities: NDArray[np.float64] = alone / max(1.0, alone.sum())
    return probabilities


@cache
def _weights() -> dict[str, NDArray[np.float64]]:
    of_form = json.loads((LINKER_MODEL / "weights.json").read_bytes())
    return {form: np.array([weights[feature] for feature in FEATURES]) for form, weights in of_form.items()}
