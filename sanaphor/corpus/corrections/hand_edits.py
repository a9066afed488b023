"""Turns the links and clusters that a user has edited by hand, in a file of our results, into corrections."""

from collections import defaultdict
from collections.abc import Iterator

from rdflib import URIRef

from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Cluster, Document, LinkSource, Span


def link_edits(document: Document, stored: Document | None) -> Iterator[Correction]:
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


def cluster_edits(document: Document, stored: Document | None) -> Iterator[Correction]:
    """Yield the corrections that turn the stored document's clusters into these.

    There are none unless the two have one text and the same versions, and this one was read from a file.
    """
    # Only annotating gives a mention its head.
    is_read = not any(mention.given or mention.head is not None for mention in document.mentions)
    if not (stored and _is_comparable(document, stored) and is_read):
        return

    def correction(kind: CorrectionKind, *spans: Span) -> Correction:
        places = tuple(Place.of(document.text, span, document.iri or "") for span in spans)
        return Correction(kind, places[:1], places[1:])

    now = {m.span: number for number, cluster in enumerate(document.clusters) for m in cluster.mentions}
    added = now.keys() - {mention.span for mention in stored.mentions}
    # For each cluster, the mentions that were in one cluster before, and need no correction to stay so.
    pieces: dict[int, list[list[Span]]] = defaultdict(list)
    for cluster in stored.clusters:
        parts: dict[int | None, list[Span]] = defaultdict(list)
        for mention in cluster.mentions:
            parts[now.get(mention.span)].append(mention.span)
        for begin, end in parts.pop(None, ()):
            if not any(begin < other_end and other_begin < end for other_begin, other_end in added):
                yield correction(CorrectionKind.NO_MENTION, (begin, end))
        if not parts:
            continue
        staying, *leaving = sorted(parts.values(), key=len, reverse=True)
        pieces[now[staying[0]]].append(staying)
        for part in leaving:
            yield correction(CorrectionKind.APART, part[0], staying[0])
            pieces[now[part[0]]] += ([span] for span in part)
    for span in sorted(added):
        pieces[now[span]].append([span])
    for of_cluster in pieces.values():
        largest, *joining = sorted(of_cluster, key=len, reverse=True)
        yield from (correction(CorrectionKind.TOGETHER, piece[0], largest[0]) for piece in joining)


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
