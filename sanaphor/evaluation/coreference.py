"""MUC, B³, CEAF and BLANC on predicted mentions, as the reference scorer gives them (Pradhan et al. 2014).

Every metric follows from the sizes of the clusters and of their overlaps, so no pair of mentions is listed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean

Clusters = Sequence[Sequence[Hashable]]
Tally = tuple["Counts", ...]


@dataclass(frozen=True, slots=True)
class Score:
    """Precision, recall and F1, in percent."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Scores:
    muc: Score
    bcub: Score
    ceafm: Score
    ceafe: Score
    blanc: Score

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAF-e."""
        return fmean((self.muc.f1, self.bcub.f1, self.ceafe.f1))


def score(pairs: Iterable[tuple[Clusters, Clusters]]) -> Scores:
    """Score one (key, response) pair for each document, with the counts pooled over the documents.

    Singletons count like any other cluster. A mention that stands in several clusters counts in the first.

    >>> round(score([(["abc"], ["ab"])]).muc.recall)
    50
    """
    return pooled(tally(key, response) for key, response in pairs)


def tally(key: Clusters, response: Clusters) -> Tally:
    """Count one document for each metric. `pooled` turns the counts of all documents into scores."""
    overlap = _Overlap.of(key, response)
    metrics = (_muc, _bcub, _ceafm, _ceafe, _coreference_links, _non_coreference_links)
    return tuple(metric(overlap) for metric in metrics)


def pooled(tallies: Iterable[Tally]) -> Scores:
    totals = (sum(counts, Counts()) for counts in zip(tally([], []), *tallies, strict=True))
    muc, bcub, ceafm, ceafe, *links = totals
    return Scores(muc.score, bcub.score, ceafm.score, ceafe.score, _blanc(*links))


@dataclass(frozen=True, slots=True)
class _Overlap:
    """The sizes of a document's key and response clusters, and how many mentions each pair shares."""

    key: Counter[int]
    response: Counter[int]
    shared: Counter[tuple[int, int]]

    @classmethod
    def of(cls, key: Clusters, response: Clusters) -> _Overlap:
        in_key, in_response = _cluster_numbers(key), _cluster_numbers(response)
        shared = Counter((k, in_response[mention]) for mention, k in in_key.items() if mention in in_response)
        return cls(Counter(in_key.values()), Counter(in_response.values()), shared)


def _cluster_numbers(clusters: Clusters) -> dict[Hashable, int]:
    numbers: dict[Hashable, int] = {}
    for number, cluster in enumerate(clusters):
        for mention in cluster:
            numbers.setdefault(mention, number)
    return numbers


@dataclass(frozen=True, slots=True)
class Counts:
    """The numerators and denominators of recall (over the key) and precision (over the response)."""

    key_right: float = 0
    key_total: float = 0
    response_right: float = 0
    response_total: float = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.key_right + other.key_right,
            self.key_total + other.key_total,
            self.response_right + other.response_right,
            self.response_total + other.response_total,
        )

    @property
    def score(self) -> Score:
        precision = 100 * self.response_right / self.response_total if self.response_total else 0.0
        recall = 100 * self.key_right / self.key_total if self.key_total else 0.0
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return Score(precision, recall, f1)


def _muc(overlap: _Overlap) -> Counts:
    def links(sizes: Iterable[int]) -> int:
        return sum(size - 1 for size in sizes)

    right = links(overlap.shared.values())
    return Counts(right, links(overlap.key.values()), right, links(overlap.response.values()))


def _bcub(overlap: _Overlap) -> Counts:
    return Counts(
        sum(n * n / overlap.key[k] for (k, _), n in overlap.shared.items()),
        overlap.key.total(),
        sum(n * n / overlap.response[r] for (_, r), n in overlap.shared.items()),
        overlap.response.total(),
    )


def _ceafm(overlap: _Overlap) -> Counts:
    best = _best_alignment(overlap.shared)
    return Counts(best, overlap.key.total(), best, overlap.response.total())


def _ceafe(overlap: _Overlap) -> Counts:
    dice = {(k, r): 2 * n / (overlap.key[k] + overlap.response[r]) for (k, r), n in overlap.shared.items()}
    best = _best_alignment(dice)
    return Counts(best, len(overlap.key), best, len(overlap.response))


def _best_alignment(similarities: Mapping[tuple[int, int], float]) -> float:
    """Return the greatest total similarity of a one-to-one alignment of key and response clusters."""
    if not similarities:
        return 0.0
    import numpy as np
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The sparse solver keeps a book's thousands of clusters cheap, but must match every key cluster:
    # each gets a dummy partner of weight 1, and the real weights are raised by as much.
    keys, responses = np.array(list(similarities), dtype=np.int32).T
    real = coo_array((np.array(list(similarities.values())) + 1.0, (keys, responses)))
    weights = hstack([real, eye_array(real.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(weights, maximize=True)
    return sum(similarities.get(pair, 0.0) for pair in zip(rows.tolist(), columns.tolist(), strict=True))


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _coreference_links(overlap: _Overlap) -> Counts:
    right = _pairs(overlap.shared.values())
    return Counts(right, _pairs(overlap.key.values()), right, _pairs(overlap.response.values()))


def _non_coreference_links(overlap: _Overlap) -> Counts:
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlap.shared.items():
        by_key[k] += n
        by_response[r] += n
    # Among the mentions that both sides have, the pairs that neither side joins, by inclusion and exclusion.
    joined = _pairs(by_key.values()) + _pairs(by_response.values()) - _pairs(overlap.shared.values())
    right = comb(overlap.shared.total(), 2) - joined

    def apart(sizes: Counter[int]) -> int:
        return comb(sizes.total(), 2) - _pairs(sizes.values())

    return Counts(right, apart(overlap.key), right, apart(overlap.response))


def _blanc(*kinds_of_link: Counts) -> Score:
    """Return the mean score over the kinds of link that the key has (Luo et al. 2014)."""
    scores = [counts.score for counts in kinds_of_link if counts.key_total] or [Score(0.0, 0.0, 0.0)]
    return Score(
        fmean(s.precision for s in scores), fmean(s.recall for s in scores), fmean(s.f1 for s in scores)
    )
