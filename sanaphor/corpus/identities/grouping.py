"""Groups bundles into identities, the likeliest pair first. The result does not depend on their order."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sanaphor.corpus.identities.names import Name, clash, share_part

LEAST_PROBABILITY = 0.5
_MOST_WITNESSES = 3
_CLEAR_LEAD = 1.1
"""In log odds: how much likelier one bearer of a short name must be than the next."""

Edges = Mapping[str, Mapping[str, float]]
"""The probability that two bundles are one thing, under the key of each."""


@dataclass(slots=True)
class Group:
    """Bundles that are one thing, with all that decides what else may join them."""

    bundles: set[str]
    names: set[Name]
    entity: str | None = None
    has_no_link: bool = False
    refused: set[str] = field(default_factory=set)
    """The entities that a correction says it is not."""
    apart_from: set[str] = field(default_factory=set)
    """The bundles that a correction parts from it."""

    def take(self, other: "Group") -> None:
        self.bundles |= other.bundles
        self.names |= other.names
        self.entity = self.entity or other.entity
        self.has_no_link |= other.has_no_link
        self.refused |= other.refused
        self.apart_from |= other.apart_from


def obstacle(a: Group, b: Group) -> str:
    """Return the reason why the groups cannot be one thing, or "" if there is none."""
    if a.entity and b.entity and a.entity != b.entity:
        return "they are linked to different entities"
    if not (a.apart_from.isdisjoint(b.bundles) and b.apart_from.isdisjoint(a.bundles)):
        return "a correction says that they are two"
    for linked, other in ((a, b), (b, a)):
        if linked.entity and not other.entity and (other.has_no_link or linked.entity in other.refused):
            return "a correction refuses that link"
    if any(clash(x, y) for x in a.names - b.names for y in b.names - a.names):
        return "their names or genders contradict each other"
    return ""


def is_ambiguous(name: Name, partners: Iterable[tuple[float, Name]]) -> bool:
    """Whether a short name fits two different fuller names about equally well, and so must join neither."""
    fuller = [(p, other) for p, other in partners if p >= LEAST_PROBABILITY and _is_fuller(other, name)]
    if len(fuller) < 2:
        return False
    fuller.sort(key=lambda pair: (-pair[0], pair[1].key))
    best, bearer = fuller[0]
    return any(
        _log_odds(best) - _log_odds(p) < _CLEAR_LEAD and clash(bearer, other) for p, other in fuller[1:]
    )


def _is_fuller(name: Name, than: Name) -> bool:
    return sum(len(word) > 1 for word in name.words) > sum(len(word) > 1 for word in than.words)


def _log_odds(probability: float) -> float:
    return math.log(probability / max(1 - probability, 1e-6))


def grouped(alone: Mapping[str, Group], together: Iterable[Sequence[str]], edges: Edges) -> list[Group]:
    """Merge the groups of single bundles: first those that must be `together`, then by the edges.

    Two groups merge if the bundles of the smaller one, each by its best edges, are on average likely to be
    the larger one's. So a single mistaken edge cannot chain two people.
    """
    names = {key: next(iter(group.names)) for key, group in alone.items()}
    doubtful = {
        key
        for key, group in alone.items()
        if not group.entity
        and is_ambiguous(names[key], ((p, names[other]) for other, p in edges[key].items() if other in names))
    }
    usable = alone.keys() - doubtful
    merger = _Merger(alone, {a: {b: p for b, p in edges[a].items() if b in usable} for a in usable})
    by_entity = defaultdict(list)
    for key, group in sorted(alone.items()):
        by_entity[group.entity].append(key)
    by_entity.pop(None, None)
    for keys in (*by_entity.values(), *together):
        merger.force(keys)
    merger.merge_likely()
    return list(merger.groups.values())


class _Merger:
    """Each group goes by the least key of its bundles, which also breaks ties."""

    def __init__(self, alone: Mapping[str, Group], edges: Edges) -> None:
        self.groups = dict(alone)
        self._group_of = {key: key for key in alone}
        # For each group and each other one, the best few edges from each of its bundles to that one.
        self._best = {a: {b: {a: [p]} for b, p in edges.get(a, {}).items()} for a in alone}
        self._names = {key: next(iter(group.names)) for key, group in alone.items()}
        self._words = {key: name.words for key, name in self._names.items()}
        self._uses = {key: Counter([words]) for key, words in self._words.items()}

    def force(self, keys: Sequence[str]) -> None:
        for key in keys[1:]:
            a, b = self._group_of[keys[0]], self._group_of[key]
            if a != b and len({self.groups[a].entity, self.groups[b].entity} - {None}) < 2:
                self._merge(a, b)

    def merge_likely(self) -> None:
        queue = [(-self._score(a, b), a, b) for a, others in self._best.items() for b in others if a < b]
        queue = [entry for entry in queue if -entry[0] >= LEAST_PROBABILITY]
        heapq.heapify(queue)
        while queue:
            score, a, b = heapq.heappop(queue)
            is_current = a in self.groups and b in self.groups and self._score(a, b) == -score
            if is_current and not obstacle(self.groups[a], self.groups[b]):
                merged = self._merge(a, b)
                for other in self._best[merged]:
                    if (score := self._score(merged, other)) >= LEAST_PROBABILITY:
                        heapq.heappush(queue, (-score, min(merged, other), max(merged, other)))

    def _score(self, a: str, b: str) -> float:
        size, other_size = len(self.groups[a].bundles), len(self.groups[b].bundles)
        if size == other_size == 1:
            return self._best[a][b][a][0]
        pulls = self._pull(a, b) if size <= other_size else 0, self._pull(b, a) if other_size <= size else 0
        return max(pulls)

    def _pull(self, group: str, other: str) -> float:
        """Average the best edges. Among many bundles of its own name one may fit by chance, so three must."""
        uses, edges = self._uses[other], self._best[group][other]
        needed = ((min(max(uses.get(self._words[key], 0), 1), _MOST_WITNESSES), key) for key in edges)
        total = math.fsum(sum(edges[key][:count]) / count for count, key in needed)
        # A lone "Dan" is never compared with "Daniel Penhale", so it says nothing against its "Dan Penhale".
        bundles, theirs = self.groups[group].bundles, self.groups[other].names
        parts = (self._names[key] for key in bundles - edges.keys() if self._names[key].is_part)
        return total / (len(bundles) - sum(not any(share_part(part, n) for n in theirs) for part in parts))

    def _merge(self, a: str, b: str) -> str:
        kept, gone = min(a, b), max(a, b)
        self._group_of.update(dict.fromkeys(self.groups[gone].bundles, kept))
        self.groups[kept].take(self.groups.pop(gone))
        self._uses[kept] += self._uses.pop(gone)
        self._best[kept].pop(gone, None)
        for other, edges in self._best.pop(gone).items():
            if other != kept:
                self._best[kept].setdefault(other, {}).update(edges)
                towards = self._best[other].setdefault(kept, {})
                for bundle, best in self._best[other].pop(gone).items():
                    towards[bundle] = sorted(best + towards.get(bundle, []), reverse=True)[:_MOST_WITNESSES]
        return kept
