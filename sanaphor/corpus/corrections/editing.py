"""Makes a finished document obey its corrections by editing its results. It needs no model.

This serves other tools' annotations, corrections of many documents at once, and results that were made
without the corrections. A document that obeys them already comes back unchanged.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from rdflib import URIRef

from sanaphor.corrected import (
    constraints_of,
    is_refused,
    name_in,
    pinned,
    pinned_links,
    with_marked_mentions,
    without_link,
)
from sanaphor.document import Cluster, Document, Kind, LinkSource, Mention, Span, text_order
from sanaphor.english import plain

TypesOf = Callable[[URIRef], tuple[URIRef, ...]]
"""Returns an entity's classes as a mention has them, or none if the KB does not know it."""

_Item = TypeVar("_Item", bound=Hashable)


def components(chains: Iterable[Sequence[_Item]]) -> dict[_Item, _Item]:
    """Join the items of each chain, and return each item's root. A chain's last item leads."""
    parent: dict[_Item, _Item] = {}

    def root(item: _Item) -> _Item:
        while (above := parent.setdefault(item, item)) != item:
            parent[item] = parent[above]
            item = parent[item]
        return item

    for chain in chains:
        for item in chain:
            parent[root(item)] = root(chain[-1])
    return {item: root(item) for item in list(parent)}


def edited(document: Document, types_of: TypesOf) -> Document:
    """Return the document as its corrections want it."""
    if not document.corrections:
        return document
    origin = {mention.span: cluster for cluster in document.clusters for mention in cluster.mentions}
    pins, marked = pinned_links(document), with_marked_mentions(document)
    # A mention that is drawn afresh has the cluster of the others in its group.
    for cluster in marked.clusters:
        if known := next((origin[m.span] for m in cluster.mentions if m.span in origin), None):
            origin.update((m.span, known) for m in cluster.mentions)
    groups = _regrouped(marked, pins)
    clusters = [_concluded(document, mentions, lead, origin, pins, types_of) for lead, mentions in groups]
    clusters.sort(key=lambda cluster: text_order(cluster.mentions[0]))
    return _with_references_mended(replace(document, clusters=tuple(clusters)), origin)


def _regrouped(
    document: Document, pins: dict[Span, URIRef | None]
) -> list[tuple[Span | None, list[Mention]]]:
    """Return the clusters' mentions, each with one that stayed in place, or None for a new cluster."""
    constraints = list(constraints_of(document))
    root_of = components((c.a, c.b) for c in constraints if c.together)
    firsts = {cluster.mentions[0].span: number for number, cluster in enumerate(document.clusters)}
    home = {m.span: number for number, cluster in enumerate(document.clusters) for m in cluster.mentions}
    before = dict(home)

    def move(root: Span, number: int) -> None:
        home.update((span, number) for span in (root, *root_of) if root_of.get(span, span) == root)

    parted = [(c.a, c.b) for c in constraints if not c.together]
    for a, b in parted:
        if home[a] == home[b]:
            home[a] = max(home.values()) + 1
    staying = [span for span in before if home[span] == before[span] and span not in root_of]
    for span, root in root_of.items():
        # A cluster's first mention takes along the mentions that follow it, unless it is parted from them.
        if span in firsts and firsts[span] == home[span] != home[root]:
            home.update((s, home[root]) for s in staying if before[s] == firsts[span])
        home[span] = home[root]
    linked: dict[int, Span] = {}
    for a, b in parted:
        if home[a] == home[b]:
            move(root_of.get(a, a), max(home.values()) + 1)
    for span in sorted(pins):
        if pins[linked.setdefault(home[span], span)] != pins[span]:
            move(root_of.get(span, span), max(home.values()) + 1)
    groups: dict[int, list[Mention]] = {}
    for mention in document.mentions:
        groups.setdefault(home[mention.span], []).append(mention)
    return [
        (next((m.span for m in of if before[m.span] == number), None), of) for number, of in groups.items()
    ]


def _concluded(
    document: Document,
    mentions: list[Mention],
    lead: Span | None,
    origin: dict[Span, Cluster],
    pins: dict[Span, URIRef | None],
    types_of: TypesOf,
) -> Cluster:
    old = origin.get(lead) if lead else None
    is_intact = bool(old and {m.span for m in mentions} == {m.span for m in old.mentions})
    model = next((m for m in mentions if m.span == lead), mentions[0])
    own_links = (m.own_link for m in mentions if m.own_link)
    entity = (old.entity or model.entity) if old else None
    if old and not is_intact and any(m.own_link for m in old.mentions) and entity not in set(own_links):
        entity = None
    entity = entity or (None if is_intact else next((m.own_link for m in mentions if m.own_link), None))
    names = [name_in(document, m) for m in mentions if m.name] or [m.text for m in mentions]
    if pinned_spans := [m.span for m in mentions if m.span in pins]:
        entity = pins[pinned_spans[0]]
    elif entity and any(is_refused(document.corrections, name, entity) for name in names):
        entity = None
    is_pinned = all(m.link_source is LinkSource.CORRECTION for m in mentions if m.span in pins)
    is_obeyed = is_pinned and (not pinned_spans or all(m.entity == entity for m in mentions))
    if old and is_intact and is_obeyed and entity == (old.entity or model.entity):
        return old
    # Of the classes that came with another link, only the coarse one still holds.
    types = model.types if entity == model.entity else (entity and types_of(entity)) or model.types[-1:]

    def concluded(mention: Mention) -> Mention:
        if mention.span in pins:
            mention = pinned(mention, entity)
        elif mention.own_link not in (None, entity):
            mention = without_link(mention)
        if not is_intact and origin.get(mention.span) is not old:
            mention = replace(mention, cluster_confidence=1.0 if old else None)
        is_as_before = mention.entity == entity and not pinned_spans
        confidence = mention.confidence if is_as_before else mention.cluster_confidence or 1.0
        return replace(mention, entity=entity, types=types, confidence=confidence if entity else None)

    label = (
        old.label if old and any(old.label in plain(m.text) for m in mentions) else _label(document, mentions)
    )
    return Cluster(tuple(map(concluded, mentions)), label, entity, old.members if old else ())


def _label(document: Document, mentions: list[Mention]) -> str:
    names = [plain(name_in(document, mention)) for mention in mentions if mention.name]
    described = (mention for mention in mentions if mention.kind is not Kind.PRONOUN)
    return max(names, key=lambda name: name.count(" ")) if names else plain(next(described, mentions[0]).text)


def _with_references_mended(document: Document, origin: dict[Span, Cluster]) -> Document:
    """Speakers, members of plurals and the main concept point at mentions, which may have gone."""
    first_of = {m.span: cluster.mentions[0].span for cluster in document.clusters for m in cluster.mentions}

    def first(span: Span | None) -> Span | None:
        mates = origin[span].mentions if span in origin else ()
        return next((first_of[s] for s in (span, *(m.span for m in mates)) if s in first_of), None)

    def members(cluster: Cluster) -> tuple[Span, ...]:
        spans = set(filter(None, map(first, cluster.members))) - {cluster.mentions[0].span}
        return tuple(sorted(spans, key=lambda span: (span[0], -span[1])))

    concept = document.main_concept
    return replace(
        document,
        clusters=tuple(replace(c, members=members(c)) if c.members else c for c in document.clusters),
        speech=tuple(
            s if s.speaker in first_of else replace(s, speaker=first(s.speaker)) for s in document.speech
        ),
        main_concept=concept and replace(concept, first_mention=first(concept.first_mention)),
    )
