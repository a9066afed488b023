"""Why two clusters are one identity, or are not."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from sanaphor.corpus.directory import Directory, Who
from sanaphor.corpus.identities.anchors import JOINING, PARTING, partners
from sanaphor.corpus.identities.bundles import Bundle, Bundles
from sanaphor.corpus.identities.grouping import LEAST_PROBABILITY, Group, obstacle
from sanaphor.corpus.identities.index import Index
from sanaphor.corpus.identities.names import relation
from sanaphor.corpus.identities.resolver import group_of
from sanaphor.corpus.identities.scorer import is_sure, probability, terms
from sanaphor.corpus.profile import Identity
from sanaphor.correction import Correction
from sanaphor.rdf.iris import short_name
from sanaphor.views.explanation import Explanation, Point
from sanaphor.views.references import MentionReference, mention_at
from sanaphor.views.wording import quoted_span

_MOST_COMPARED = 30


Subject: TypeAlias = Who | tuple[str, MentionReference]
"""An identity, or a stored document with one of its mentions."""


class Side(NamedTuple):
    """One of the two things that a user asks about."""

    words: str
    identity: Identity
    bundles: list[int]


def _side(directory: Directory, subject: Subject) -> Side:
    if not isinstance(subject, tuple):
        identity = directory.find(subject)
        return Side(f"“{identity.label}”", identity, _bundles_of(directory, identity))
    document = directory.store.get(subject[0])
    mention = mention_at(document, subject[1])
    first = next(cluster.mentions[0] for cluster in document.clusters if mention in cluster.mentions)
    words = f"{quoted_span(document, mention.span)} in {short_name(document)}"
    with directory.keeper.opened() as (index, bundles):
        at = "SELECT bundle FROM documents JOIN records ON document = id WHERE (iri, begin, end) = (?, ?, ?)"
        if not (id := index.value(at, str(document.iri), *first.span)):
            raise LookupError(
                f"{words} has no identity, since its cluster has no name or link; choose one that has"
            )
        return Side(words, directory.find(bundles[id].identity), [id])


def _bundles_of(directory: Directory, identity: Identity) -> list[int]:
    with directory.keeper.opened() as (index, _):
        return index.column("SELECT id FROM bundles WHERE identity = ? ORDER BY key", str(identity.iri))


def parting_corrections(directory: Directory, a: Identity, b: Identity) -> list[Correction]:
    """Return the corrections that keep these two identities apart."""
    by_number, theirs = directory.store.corrections.by_number, set(_bundles_of(directory, b))
    with directory.keeper.opened() as (index, _):
        shared = (row for id in _bundles_of(directory, a) for row in partners(index, id))
        numbers = {number for number, is_same_side, other in shared if other in theirs and not is_same_side}
    return [by_number[number] for number in sorted(numbers) if by_number[number].kind in PARTING]


def group_of_identity(directory: Directory, iri: str) -> Group:
    with directory.keeper.opened() as (index, bundles):
        whole = Group(set(), set())
        for id in index.column("SELECT id FROM bundles WHERE identity = ?", iri):
            whole.take(group_of(index, bundles, directory.store.corrections, bundles[id]))
    return whole


def explain_identity(directory: Directory, one: Subject, other: Subject) -> Explanation:
    a, b = _side(directory, one), _side(directory, other)
    with directory.keeper.opened() as (index, bundles):
        explainer = _Explainer(directory, index, bundles)
        if a.identity == b.identity:
            summary = f"{a.words} and {b.words} are one identity, “{a.identity.label}” <{a.identity.iri}>."
            return Explanation(summary, {"Why": tuple(explainer.together(a, b))})
        summary = f"{a.words} and {b.words} are two identities, <{a.identity.iri}> and <{b.identity.iri}>."
        return Explanation(summary, {"Why": tuple(explainer.apart(a, b))})


class _Explainer:
    def __init__(self, directory: Directory, index: Index, bundles: Bundles) -> None:
        self._directory, self._index, self._bundles = directory, index, bundles

    def together(self, a: Side, b: Side) -> Iterator[Point]:
        first, last = self._bundles[a.bundles[0]], self._bundles[b.bundles[0]]
        if first is last and not first.entity:
            yield Point(f"Both have the name “{first.text}”, which is rare, and nothing tells them apart.")
        elif first.entity and last.entity:
            yield Point(f"Both are linked to <{first.entity}>.")
        elif chain := self._chain(first, last):
            yield from (self._step(x, y) for x, y in pairwise(chain))
        else:
            yield Point(
                "A document that has since been removed joined them; 'entities rebuild' decides afresh."
            )

    def apart(self, a: Side, b: Side) -> Iterator[Point]:
        groups = [group_of_identity(self._directory, str(side.identity.iri)) for side in (a, b)]
        reason = obstacle(*groups)
        if reason:
            parting = parting_corrections(self._directory, a.identity, b.identity)
            yield Point(f"{reason.capitalize()}.", tuple(f"Correction {c.number}: {c}" for c in parting))
        pairs = [
            (x, y)
            for x, y in product(*(map(self._bundles.__getitem__, s.bundles[:_MOST_COMPARED]) for s in (a, b)))
            if relation(x.name, y.name) and not (x.entity and y.entity)
            # A surname that both bear would score well, and mislead beside the reason.
            if not (reason and (x.name.is_part or y.name.is_part))
        ]
        if not pairs:
            yield from () if reason else [Point("Neither name can be a form of the other.")]
            return
        x, y = max(pairs, key=lambda pair: self._probability(*pair))
        yield self._scored(x, y)
        if not reason and self._probability(x, y) >= LEAST_PROBABILITY:
            yield Point(
                "That is not enough: the name fits another identity as well, or the other clusters differ."
            )

    def _chain(self, first: Bundle, last: Bundle) -> list[Bundle]:
        """Return the shortest way from one bundle to another of its identity."""
        linked = self._index.column(
            "SELECT id FROM bundles WHERE identity = ?1 AND entity = ?1", first.identity
        )
        ways, queue = {first.id: [first]}, [first.id]
        for id in queue:
            edges = sorted(self._bundles.edges(id).items(), key=lambda edge: -edge[1])
            near = list(self._joined(id))
            near += [other for other, p in edges if p >= LEAST_PROBABILITY]
            for other in map(self._bundles.__getitem__, near + linked * (id in linked)):
                if other.id not in ways and other.identity == first.identity:
                    ways[other.id] = [*ways[id], other]
                    queue.append(other.id)
        return ways.get(last.id, [])

    def _step(self, x: Bundle, y: Bundle) -> Point:
        if correction := self._joined(x.id).get(y.id):
            return Point(f"Correction {correction.number}: {correction}")
        if x.entity and y.entity:
            return Point(f"“{x.text}” and “{y.text}” are both linked to <{x.entity}>.")
        return self._scored(x, y)

    def _scored(self, x: Bundle, y: Bundle) -> Point:
        one, other = self._bundles.evidence(x), self._bundles.evidence(y)
        text = f"“{x.text}” and “{y.text}” are one with probability {self._probability(x, y):.2f}."
        if is_sure(one, other):
            return Point(text, ("The names are the same, and rare.",))
        weighty = sorted(terms(one, other).items(), key=lambda term: -abs(term[1]))
        return Point(
            text, tuple(f"{amount:+.1f} {clause}" for clause, amount in weighty if abs(amount) >= 0.05)
        )

    def _probability(self, x: Bundle, y: Bundle) -> float:
        return probability(self._bundles.evidence(x), self._bundles.evidence(y))

    def _joined(self, id: int) -> dict[int, Correction]:
        """Return the bundles that corrections join to this one."""
        by_number = self._directory.store.corrections.by_number
        shared = ((other, by_number[number]) for number, _, other in partners(self._index, id))
        return {other: correction for other, correction in shared if correction.kind in JOINING}
