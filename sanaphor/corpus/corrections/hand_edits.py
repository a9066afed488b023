"""Turns the links that a user has edited by hand, in a file of our results, into corrections."""

from collections.abc import Iterator

from rdflib import URIRef

from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Cluster, Document, LinkSource, Span


def hand_edits(document: Document, stored: Document | None) -> Iterator[Correction]:
    """Yield a correction for each cluster whose link annotating cannot have given it.

    Such a link contradicts the cluster's own links, or differs from the stored one while those are the same.
    """
    if document.versions is None:
        return
    clusters = stored.clusters if stored and _is_comparable(document, stored) else ()
    before = {_grounds(cluster): cluster for cluster in clusters}
    for cluster in document.clusters:
        if not (before or cluster.entity or any(mention.entity for mention in cluster.mentions)):
            continue
        old = before.get(_grounds(cluster)) if before else None
        # The input's links may differ within a cluster, and annotating again keeps them.
        stated = [cluster.entity, *(m.entity for m in cluster.mentions if not _has_given_link(m.link_source))]
        if old:
            edits = [entity for entity in stated if entity not in _links(old)]
        else:
            edits = _unfounded(document, cluster, stated)
        if edits:
            mention = next((mention for mention in cluster.mentions if mention.name), cluster.mentions[0])
            kind = CorrectionKind.LINK if edits[0] else CorrectionKind.NO_LINK
            place = Place.of(document.text, mention.span, document.iri or "")
            yield Correction(kind, (place,), entity=edits[0] and str(edits[0]))


def has_edited_clusters(document: Document, stored: Document | None) -> bool:
    """Whether its clusters differ from those that the same text and versions gave the stored document."""

    def partition(of: Document) -> set[tuple[Span, ...]]:
        return {tuple(mention.span for mention in cluster.mentions) for cluster in of.clusters}

    if not (stored and _is_comparable(document, stored)) or any(m.given for m in document.mentions):
        return False
    return partition(document) != partition(stored)


def _is_comparable(document: Document, stored: Document) -> bool:
    return bool(document.versions) and (stored.text, stored.versions) == (document.text, document.versions)


def _grounds(cluster: Cluster) -> tuple[object, ...]:
    return tuple((mention.span, mention.own_link, mention.link_source) for mention in cluster.mentions)


def _has_given_link(source: LinkSource | None) -> bool:
    return source in (LinkSource.INPUT, LinkSource.HYPERLINK)


def _links(cluster: Cluster) -> set[URIRef | None]:
    return {cluster.entity, *(mention.entity for mention in cluster.mentions)}


def _unfounded(document: Document, cluster: Cluster, stated: list[URIRef | None]) -> list[URIRef | None]:
    """With no stored document to compare, only a named cluster's new link is plainly an edit."""
    if not any(mention.name for mention in cluster.mentions):
        return []
    founded = {None, *(mention.own_link for mention in cluster.mentions)}
    founded.add(document.main_concept.entity if document.main_concept else None)
    return [entity for entity in stated if entity not in founded]
