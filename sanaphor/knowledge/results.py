"""Give each cluster its entity, label and types, and hand them to its mentions."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import dropwhile, takewhile

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Entity, Kind, LinkSource, Mention, Span
from sanaphor.english import plain, untitled
from sanaphor.knowledge.phrases import name_of
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, Fit, ancestors, coarse_types, fit, most_specific
from sanaphor.knowledge.types.ranking import ranked_types

_MOST_DESCRIBED_TYPES = 3
_NAME_REACH = 10
"""How many words after its noun an apposed name may end."""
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
    known = document.facts.entities.get(entity, Entity()) if entity else Entity()
    types = _types(document, cluster, known)
    belonging = _belonging(cluster) if entity else {}

    def with_result(mention: Mention) -> Mention:
        if mention.own_link and mention.link_source is not LinkSource.LINKER:
            given = document.facts.entities.get(mention.own_link, Entity())
            own_types = mention.types or _types(document, cluster, given)
            return replace(
                mention, entity=mention.own_link, types=own_types, confidence=mention.confidence or 1.0
            )
        if entity is None:
            return replace(mention, types=types)
        own = mention.own_confidence if mention.own_link == entity else 0.0
        sureness = max(own, confidence * belonging[mention.span])
        name = _name_alone(document, mention, known)
        return replace(mention, entity=entity, types=types, confidence=round(sureness, 2), name=name)

    label = _label(document, cluster, entity, known)
    return Cluster(tuple(map(with_result, cluster.mentions)), label, entity)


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


def _types(document: Document, cluster: Cluster, entity: Entity) -> tuple[URIRef, ...]:
    facts, category = document.facts, cluster.category
    classes = list(entity.types)
    if not classes:
        described = Counter(class_ for mention in cluster.mentions for class_ in mention.own_types)
        fitting = [c for c, _ in described.most_common() if fit(facts, (c,), category) is not Fit.CLASH]
        classes = fitting[:_MOST_DESCRIBED_TYPES]
    coarse = coarse_types(facts, classes)
    if not coarse and (upper := UPPER_CLASS_OF.get(category)) in facts.coarse and upper:
        coarse = [facts.coarse[upper]]
    specific = [
        c for c in most_specific(classes, lambda a, b: b in ancestors(facts, (a,))) if c not in coarse
    ]
    return (*ranked_types(document, cluster, specific), *coarse)


def _name_alone(document: Document, mention: Mention, entity: Entity) -> Span | None:
    """A title is no part of the name in "President Obama", though it is in "Dr. Dre"."""
    if not mention.name or mention.category != "person":
        return mention.name
    name = document.text[slice(*mention.name)]
    title = name.removesuffix(untitled(name))
    return mention.name if entity.label.startswith(title) else (mention.name[0] + len(title), mention.name[1])


def _label(document: Document, cluster: Cluster, iri: URIRef | None, entity: Entity) -> str:
    """The fullest name in the text, preferring one that earned the cluster's link."""
    if names := [(name_of(document, m), m.own_link == iri) for m in cluster.mentions if m.name]:
        return max(names, key=lambda name: (name[0] == entity.label, name[1], name[0].count(" ")))[0]
    described = [mention for mention in cluster.mentions if mention.kind is not Kind.PRONOUN]
    apposed = (_apposed_name(document, mention) for mention in described)
    return plain(next(filter(None, apposed), None) or (described or cluster.mentions)[0].text)


def _apposed_name(document: Document, mention: Mention) -> str:
    """Gives "Sarah Jackson" for "his wife, Sarah Jackson"."""
    if mention.head is None or mention.coordinated:
        return ""
    later = takewhile(
        lambda token: token.end <= mention.end, document.tokens[mention.head + 1 : mention.head + _NAME_REACH]
    )
    name = list(takewhile(lambda token: token.pos == "PROPN", dropwhile(lambda t: t.pos == "PUNCT", later)))
    is_apposed = any(token.relation == "appos" and token.head == mention.head for token in name)
    return document.text[name[0].begin : name[-1].end] if is_apposed else ""
