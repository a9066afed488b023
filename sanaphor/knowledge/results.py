"""Give each cluster its entity, label and types, and hand them to its mentions."""

from collections import Counter, defaultdict
from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Kind, LinkSource, Mention, Span
from sanaphor.english import plain
from sanaphor.knowledge.classes import UPPER_CLASS_OF, Fit, coarse_types, fit, most_specific
from sanaphor.knowledge.ranking import ranked_types

_MOST_DESCRIBED_TYPES = 3
_TRUST_IN_RULES = 0.85
"""Stands in for the model's probability where a rule, or the input, put a mention in its cluster."""


def with_results(document: Document) -> Document:
    """Keeps the mentions that are given, linked, named or in a cluster of two or more."""
    main = document.main_cluster
    kept = (
        cluster
        for cluster in document.clusters
        if cluster is main
        or len(cluster.mentions) > 1
        or any(m.given or m.own_link or m.name for m in cluster.mentions)
    )
    return replace(
        document,
        clusters=tuple(_concluded(document, cluster, cluster is main) for cluster in kept),
        spare_mentions=(),
    )


def _concluded(document: Document, cluster: Cluster, is_main: bool) -> Cluster:
    entity, confidence = _voted_entity(cluster)
    # The title says what the article is about more surely than the linker can.
    if is_main and document.main_concept:
        entity, confidence = document.main_concept.entity, 1.0
    types = _types(document, cluster, entity)
    belonging = _belonging(cluster) if entity else {}

    def with_result(mention: Mention) -> Mention:
        if mention.own_link and mention.link_source is not LinkSource.LINKER:
            own_types = mention.types or _types(document, cluster, mention.own_link)
            return replace(
                mention, entity=mention.own_link, types=own_types, confidence=mention.confidence or 1.0
            )
        if entity is None:
            return replace(mention, types=types)
        own = mention.own_confidence if mention.own_link == entity else 0.0
        sureness = max(own, confidence * belonging[mention.span])
        return replace(mention, entity=entity, types=types, confidence=round(sureness, 2))

    return Cluster(tuple(map(with_result, cluster.mentions)), _label(document, cluster, entity), entity)


def _voted_entity(cluster: Cluster) -> tuple[URIRef | None, float]:
    linked = [mention for mention in cluster.mentions if mention.own_link]
    voters = [mention for mention in linked if mention.link_source is not LinkSource.LINKER] or linked
    votes: dict[URIRef | None, float] = defaultdict(float)
    for mention in voters:
        votes[mention.own_link] += mention.own_confidence
    if not votes:
        return None, 0.0
    entity = max(votes, key=votes.__getitem__)
    best = max(mention.own_confidence for mention in voters if mention.own_link == entity)
    return entity, best * votes[entity] / sum(votes.values())


def _belonging(cluster: Cluster) -> dict[Span, float]:
    """The probability that each mention is of this cluster."""
    spans = {mention.span for mention in cluster.mentions}
    chances: dict[Span, float] = defaultdict(float)
    for mention in cluster.mentions:
        inside = [(span, chance) for span, chance in mention.antecedents if span in spans]
        chances[mention.span] = sum(chance for _, chance in inside)
        for span, chance in inside:
            if span == cluster.mentions[0].span:
                chances[span] = max(chances[span], chance)
    # A rule that overrules the model goes by a name, or else by little more than elimination.
    doubted = {m.span for m in cluster.mentions if m.antecedents and not m.name}
    return {
        span: min(chance, 1.0) if chance > 0.3 else 0.5 if span in doubted else _TRUST_IN_RULES
        for span, chance in chances.items()
    }


def _types(document: Document, cluster: Cluster, entity: URIRef | None) -> tuple[URIRef, ...]:
    facts, category = document.facts, cluster.category
    classes = list(facts.entities[entity].types) if entity in facts.entities and entity else []
    if not classes:
        described = Counter(class_ for mention in cluster.mentions for class_ in mention.own_types)
        fitting = [c for c, _ in described.most_common() if fit(facts, (c,), category) is not Fit.CLASH]
        classes = fitting[:_MOST_DESCRIBED_TYPES]
    coarse = coarse_types(facts, classes)
    if not coarse and (upper := UPPER_CLASS_OF.get(category)) in facts.coarse and upper:
        coarse = [facts.coarse[upper]]
    specific = [class_ for class_ in most_specific(facts, classes) if class_ not in coarse]
    return (*ranked_types(document, cluster, specific), *coarse)


def _label(document: Document, cluster: Cluster, entity: URIRef | None) -> str:
    """The fullest name in the text, preferring one that earned the cluster's link."""
    names = [(m.own_link == entity, plain(document.text[slice(*m.name)])) for m in cluster.mentions if m.name]
    if names:
        known_as = (
            document.facts.entities[entity].label if entity in document.facts.entities and entity else ""
        )
        return max(names, key=lambda name: (name[1] == known_as, name[0], name[1].count(" ")))[1]
    described = (mention for mention in cluster.mentions if mention.kind is not Kind.PRONOUN)
    return plain(next(described, cluster.mentions[0]).text)
