"""Give each cluster its entity, label and types, and hand them to its mentions."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Entity, Kind, LinkSource, Mention, Span, changed
from sanaphor.english import bare, is_office, is_plural, untitled
from sanaphor.given import spans_in_use
from sanaphor.knowledge.labels import cluster_labels
from sanaphor.knowledge.linkers.default import least_confidence
from sanaphor.knowledge.phrases import name_of
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, Fit, ancestors, coarse_types, fit, most_specific
from sanaphor.knowledge.types.descriptions import sure_types
from sanaphor.knowledge.types.ranking import ranked_types
from sanaphor.names.person import parse_name

_MOST_DESCRIBED_TYPES = 3


def with_one_cluster_per_entity(document: Document) -> Document:
    """Where clusters that could not merge have one entity, only the likeliest keeps the linker's link."""
    claims: dict[URIRef, list[tuple[tuple[float, int], Cluster]]] = defaultdict(list)
    main = document.main_cluster
    for cluster in document.clusters:
        entity, confidence = _entity_of(document, cluster, cluster is main)
        if entity:
            claims[entity].append(((confidence + (cluster is main), len(cluster.mentions)), cluster))
    beaten = {
        mention.span
        for rivals in claims.values()
        for _, cluster in sorted(rivals, key=lambda claim: claim[0], reverse=True)[1:]
        for mention in cluster.mentions
        if mention.link_source is LinkSource.LINKER
    }
    if not beaten:
        return document
    return document.map_mentions(
        lambda m: changed(m, own_link=None, link_source=None) if m.span in beaten else m
    )


def with_results(document: Document) -> Document:
    """Drop the lone mentions that have no name, link or other use, and give the rest their results."""
    document = document.map_mentions(lambda mention: _as_description_if_office(document, mention))
    main = document.main_cluster
    needed = spans_in_use(document).union(*(cluster.members for cluster in document.clusters))
    kept = [
        cluster
        for cluster in document.clusters
        if cluster is main
        or cluster.members
        or len(cluster.mentions) > 1
        or any(m.given or m.own_link or m.name or m.span in needed for m in cluster.mentions)
    ]
    clusters = [_concluded(document, cluster, cluster is main) for cluster in kept]
    spans = {mention.span for cluster in clusters for mention in cluster.mentions}
    return replace(
        document,
        clusters=tuple(
            Cluster(c.mentions, label, c.entity, c.members)
            for c, label in zip(clusters, cluster_labels(document, clusters), strict=True)
        ),
        speech=tuple(s if s.speaker in spans else replace(s, speaker=None) for s in document.speech),
        spare_mentions=(),
    )


def _as_description_if_office(document: Document, mention: Mention) -> Mention:
    """ "The Solicitor" has a capital, but names nobody, so two texts that use it share no person."""
    is_unknown = not (mention.persons or mention.own_link or mention.is_defined or mention.given)
    if not is_unknown or not is_office(document, mention) or is_plural(document, mention):
        return mention
    # "The Iraqi Prime Minister Nouri Maliki" holds a name as well, wherever the model drew its edges.
    name = name_of(document, mention)
    if bare(mention.text) == bare(name) and not parse_name(name).is_full:
        return changed(mention, name=None, kind=Kind.DESCRIPTION)
    return mention


def _concluded(document: Document, cluster: Cluster, is_main: bool) -> Cluster:
    least = least_confidence(document)
    entity, confidence = _entity_of(document, cluster, is_main)
    if confidence < least:
        entity = None
    known = document.facts.entities.get(entity, Entity()) if entity else Entity()
    types = _types(document, cluster, known)
    is_corrected = any(mention.link_source is LinkSource.CORRECTION for mention in cluster.mentions)
    types_of = cache(lambda link: _types(document, cluster, document.facts.entities.get(link, Entity())))

    def with_result(mention: Mention) -> Mention:
        page = bisect_right(document.pages, mention.begin, key=lambda span: span[0]) or None
        if mention.own_link and mention.link_source is not LinkSource.LINKER and not is_corrected:
            own_types = mention.types or types_of(mention.own_link)
            stated = mention.confidence or 1.0
            return changed(mention, entity=mention.own_link, types=own_types, confidence=stated, page=page)
        own = mention.own_confidence if mention.own_link == entity else 0.0
        belonging = 1.0 if mention.cluster_confidence is None else mention.cluster_confidence
        sureness = round(max(own, confidence * belonging), 2)
        if entity is None or sureness < least:
            return changed(mention, entity=None, types=types, confidence=None, page=page)
        name = _name_alone(document, mention, known)
        return changed(mention, entity=entity, types=types, confidence=sureness, name=name, page=page)

    return Cluster(tuple(map(with_result, cluster.mentions)), "", entity, cluster.members)


def _entity_of(document: Document, cluster: Cluster, is_main: bool) -> tuple[URIRef | None, float]:
    """Return the cluster's entity and its probability: by a correction, the title, or its links' vote."""
    if corrected := [mention for mention in cluster.mentions if mention.link_source is LinkSource.CORRECTION]:
        return corrected[0].own_link, 1.0
    if is_main and document.main_concept:
        return document.main_concept.entity, 1.0
    linked = [mention for mention in cluster.mentions if mention.own_link]
    voters = [mention for mention in linked if mention.link_source is not LinkSource.LINKER] or linked
    votes: dict[URIRef | None, float] = defaultdict(float)
    for mention in voters:
        votes[mention.own_link] += mention.own_confidence
    if not any(votes.values()):
        return None, 0.0
    entity = max(votes, key=votes.__getitem__)
    best = max(mention.own_confidence for mention in voters if mention.own_link == entity)
    return entity, best * votes[entity] / sum(votes.values())


def _types(document: Document, cluster: Cluster, entity: Entity) -> tuple[URIRef, ...]:
    facts, category = document.facts, cluster.category
    classes = list(entity.types)
    if not classes:
        described = Counter(
            class_ for mention in cluster.mentions for class_ in sure_types(document, mention)
        )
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
