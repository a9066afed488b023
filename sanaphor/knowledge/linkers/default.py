"""Weighs each candidate's link count and type against the chance that the KB lacks the entity."""

from collections.abc import Sequence
from dataclasses import replace

from sanaphor.document import Candidate, Cluster, Document, Facts, Kind, LinkSource, Mention
from sanaphor.english import plain
from sanaphor.knowledge.classes import Fit, fit
from sanaphor.knowledge.descriptions import described_types
from sanaphor.knowledge.phrases import name_forms

_LEAST_CONFIDENCE = 0.6
_FIT_WEIGHTS = {Fit.MATCH: 1.0, Fit.OPEN: 0.5, Fit.CLASH: 0.02}
_EXACT_LABEL_USES = 3
_COMMON_NOUN_WEIGHT = 0.02


def link(document: Document) -> Document:
    names = {m.span: plain(document.text[slice(*m.name)]).split() for m in document.mentions if m.name}
    people = (names[m.span] for m in document.mentions if m.name and m.category == "person")
    parts_of_people = {word for name in people if len(name) > 1 for word in name}

    def linked(mention: Mention, category: str, parts: set[str]) -> Mention:
        if mention.own_link:
            return mention
        if mention.kind is Kind.DESCRIPTION:
            types = described_types(document, mention)
            return replace(mention, own_types=types) if types else mention
        candidates = next(filter(None, map(document.facts.candidates.get, name_forms(document, mention))), ())
        if not candidates or mention.inside_name:
            return mention
        words = names.get(mention.span, ())
        is_short_form = len(words) == 1 and words[0] in (parts_of_people if category == "person" else parts)
        weights = [_weight(document.facts, candidate, category) for candidate in candidates]
        confidence = max(weights) / (sum(weights) + _unknown_weight(words, category, is_short_form))
        if confidence < _LEAST_CONFIDENCE:
            return replace(mention, candidates=candidates)
        return replace(
            mention,
            candidates=candidates,
            own_link=candidates[weights.index(max(weights))].entity,
            link_source=LinkSource.LINKER,
            own_confidence=confidence,
        )

    def linked_cluster(cluster: Cluster) -> Cluster:
        full_names = (names[m.span] for m in cluster.mentions if len(names.get(m.span, ())) > 1)
        parts, category = {word for name in full_names for word in name}, cluster.category
        return Cluster(tuple(linked(mention, category, parts) for mention in cluster.mentions))

    return replace(document, clusters=tuple(map(linked_cluster, document.clusters)))


def _weight(facts: Facts, candidate: Candidate, category: str) -> float:
    entity = facts.entities[candidate.entity]
    uses = candidate.count + _EXACT_LABEL_USES * candidate.exact
    return (
        uses
        * _FIT_WEIGHTS[fit(facts, entity.types, category)]
        * (_COMMON_NOUN_WEIGHT if entity.is_common_noun else 1)
    )


def _unknown_weight(words: Sequence[str], category: str, is_short_form: bool) -> float:
    """How many uses of such a name mean something that the KB does not list under it."""
    if is_short_form:
        return 1000 if category == "person" else 30
    if len(words) > 1:
        return 0.2
    return 8 if category == "person" else 1
