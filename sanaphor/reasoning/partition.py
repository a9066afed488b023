"""The clusters while the rules change them. A mention is its index in the order of the text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence


class Partition:
    def __init__(
        self, cluster_of: Sequence[int], locked: int | None = None, whole: Collection[int] = ()
    ) -> None:
        """Take each mention's cluster number.

        The cluster `locked` will neither lose nor gain a mention, and those in `whole` will lose none.
        """
        self._locked, self._whole = locked, {locked, *whole}
        self.cluster_of = list(cluster_of)
        self.members: dict[int, list[int]] = defaultdict(list)
        for mention, cluster in enumerate(cluster_of):
            self.members[cluster].append(mention)
        self.former_cluster_of: dict[int, int] = {}
        """The old cluster of each mention whose cluster was split."""
        self.left_over: set[int] = set()
        self._apart: dict[int, set[int]] = defaultdict(set)
        self._traits: dict[int, dict[str, set[str]]] = defaultdict(dict)
        self._next_number = len(cluster_of)

    def split(self, pairs: Iterable[tuple[int, int]]) -> set[tuple[int, int]]:
        """Separate each pair so that no later join unites it. Return the pairs that were together.

        The other mentions of their clusters are left over, each alone. A mention paired with itself
        just leaves its cluster.
        """
        cluster_of = self.cluster_of
        together = {
            (a, b)
            for a, b in pairs
            if cluster_of[a] == cluster_of[b] not in self._whole and len(self.members[cluster_of[a]]) > 1
        }
        leaving = {a for a, b in together if a == b}
        for mention in sorted(leaving):
            self._regroup(self.cluster_of[mention], [[mention]])
        apart_from: dict[int, set[int]] = defaultdict(set)
        for a, b in together:
            if a not in leaving and b not in leaving:
                apart_from[a].add(b)
                apart_from[b].add(a)
        for cluster in sorted({cluster_of[mention] for mention in apart_from}):
            self._split_cluster(cluster, apart_from)
        for a, others in apart_from.items():
            self._apart[cluster_of[a]].update(cluster_of[b] for b in others)
        return {(a, b) for a, b in together if a == b or b in apart_from.get(a, ())}

    def join(self, a: int, b: int) -> bool:
        """Join the clusters of two mentions, unless they are one already, or parted by a split, or locked."""
        small, large = sorted((self.cluster_of[a], self.cluster_of[b]), key=lambda c: len(self.members[c]))
        if small == large or small in self._apart[large] or self._locked in (small, large):
            return False
        for mention in self.members[small]:
            self.cluster_of[mention] = large
        self.members[large] += self.members.pop(small)
        for name, values in self._traits.pop(small, {}).items():
            self._traits[large].setdefault(name, set()).update(values)
        for other in self._apart.pop(small, ()):
            self._apart[other].remove(small)
            self._apart[other].add(large)
            self._apart[large].add(other)
        return True

    def keep_apart(self, a: int, b: int) -> None:
        mine, theirs = self.cluster_of[a], self.cluster_of[b]
        if mine != theirs:
            self._apart[mine].add(theirs)
            self._apart[theirs].add(mine)

    def note_trait(self, mention: int, name: str, value: str) -> None:
        """Note something that tells clusters apart, such as an entity. Call it once the splits are done."""
        self._traits[self.cluster_of[mention]].setdefault(name, set()).add(value)

    def shares_trait(self, a: int, b: int, name: str) -> bool | None:
        """Return whether two mentions' clusters share a value of a trait, or None if either has none."""
        mine, theirs = (self._traits[self.cluster_of[mention]].get(name) for mention in (a, b))
        return not mine.isdisjoint(theirs) if mine and theirs else None

    def is_placed(self, mention: int) -> bool:
        """Return whether the mention is in one of the parts of a split, and so no longer left over."""
        return bool(self._apart.get(self.cluster_of[mention]))

    def _split_cluster(self, cluster: int, apart_from: dict[int, set[int]]) -> None:
        members = sorted(self.members[cluster])
        parts: list[list[int]] = []
        for mention in (mention for mention in members if mention in apart_from):
            # Mentions share a part only if they are split from the same one.
            rivals = apart_from[mention]
            fitting = (p for p in parts if rivals.isdisjoint(p) and not rivals.isdisjoint(apart_from[p[0]]))
            part = next(fitting, None)
            if part is None:
                parts.append([mention])
            else:
                part.append(mention)
        left_over = [mention for mention in members if mention not in apart_from]
        self.former_cluster_of.update(dict.fromkeys(members, cluster))
        self.left_over.update(left_over)
        self._regroup(cluster, [*parts, *([mention] for mention in left_over)])

    def _regroup(self, cluster: int, groups: Iterable[list[int]]) -> None:
        for group in groups:
            self.members[self._next_number] = group
            for mention in group:
                self.cluster_of[mention] = self._next_number
            self._next_number += 1
        self.members[cluster] = [m for m in self.members[cluster] if self.cluster_of[m] == cluster]
