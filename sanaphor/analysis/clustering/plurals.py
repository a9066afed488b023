"""Find the clusters that a plural stands for: "Anna met Tom. They married."."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from sanaphor.document import Cluster, Document, Mention, Span, text_order
from sanaphor.english import PLURAL_TAGS, personal_pronoun

_PAIR = re.compile(r"(?i:both|the\s+(?:two|pair|couple|duo))(?:\s+(?:of\s+them|men|women))?(?:['’]s)?")
_NAMED_CATEGORIES = ("person", "organization", "place")
_MAIN_RELATIONS = ("nsubj", "nsubj:pass", "obj", "iobj", "obl")
_MOST_MENTIONS_BACK = 30


def with_plural_members(document: Document) -> Document:
    """Set `Cluster.members` for each list that recurs, and for "they" after two things named apart."""
    plurals = [c for c in document.clusters if _is_recurring_list(c) or _is_bare_plural(c.mentions[0])]
    if not plurals:
        return document
    mentions = document.mentions
    begins = [mention.begin for mention in mentions]
    sentence_begins = [sentence.begin for sentence in document.sentences]
    cluster_of = {mention.span: cluster for cluster in document.clusters for mention in cluster.mentions}
    members: dict[Span, tuple[Span, ...]] = {}
    for plural in plurals:
        first = plural.mentions[0]
        place = bisect_left(begins, first.begin)
        if first.coordinated:
            found = _listed(document, first, mentions[place : bisect_left(begins, first.end)], cluster_of)
        else:
            sentence = bisect_right(sentence_begins, first.begin) - 1
            starts = (bisect_left(begins, sentence_begins[max(sentence - back, 0)]) for back in (0, 1))
            views = (mentions[max(start, place - _MOST_MENTIONS_BACK) : place] for start in starts)
            found = next(filter(None, (_pair_in(document, first, view, cluster_of) for view in views)), [])
        members[first.span] = tuple(m.span for m in sorted((c.mentions[0] for c in found), key=text_order))
    clusters = (
        replace(cluster, members=of) if (of := members.get(cluster.mentions[0].span)) else cluster
        for cluster in document.clusters
    )
    return replace(document, clusters=tuple(clusters))


def _is_recurring_list(cluster: Cluster) -> bool:
    return cluster.mentions[0].coordinated and len(cluster.mentions) > 1


def _is_bare_plural(mention: Mention) -> bool:
    pronoun = personal_pronoun(mention)
    return pronoun.subject == "they" if pronoun else bool(_PAIR.fullmatch(mention.text))


def _listed(
    document: Document, whole: Mention, inside: Sequence[Mention], cluster_of: dict[Span, Cluster]
) -> list[Cluster]:
    """Return the cluster of each item, or none unless every item is a thing that the text keeps track of."""
    tokens, head = document.tokens, whole.head or 0
    words = range(head + 1, bisect_left(tokens, whole.end, key=lambda token: token.begin))
    heads = {head, *(word for word in words if tokens[word].relation == "conj" and tokens[word].head == head)}
    items = {m.head: cluster_of[m.span] for m in inside if m.head in heads and not m.coordinated}
    are_tracked = all(len(item.mentions) > 1 or item.mentions[0].name for item in items.values())
    distinct = list({id(item): item for item in items.values()}.values())
    return distinct if are_tracked and len(distinct) == len(heads) > 1 else []


def _pair_in(
    document: Document, plural: Mention, view: Sequence[Mention], cluster_of: dict[Span, Cluster]
) -> list[Cluster]:
    """Return the two named things of the plural's category that act in `view`, if there are just two."""
    found: dict[int, Cluster] = {}
    for mention in view:
        token, cluster = document.tokens[mention.head or 0], cluster_of[mention.span]
        if mention.category != plural.category or mention.category not in _NAMED_CATEGORIES:
            continue
        pronoun = personal_pronoun(mention)
        if mention.coordinated or token.tag in PLURAL_TAGS or (pronoun and pronoun.subject in ("we", "they")):
            return []
        if token.relation in _MAIN_RELATIONS or (mention.name and mention.category == "person"):
            found[id(cluster)] = cluster
    are_named = all(any(mention.name for mention in cluster.mentions) for cluster in found.values())
    return list(found.values()) if len(found) == 2 and are_named else []
