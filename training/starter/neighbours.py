"""Guess what a vital article is about from those beside it. The list is sorted by subject."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

import numpy as np

from sanaphor.knowledge.linkers.features.topics import Vectors, unit

_Answer = TypeVar("_Answer")
_REACH = 12
_FEWEST_VOTERS = 3


def neighbours(place: int, size: int) -> Iterator[tuple[int, float]]:
    """Yield the places around one in a list of this size, each with a weight that falls with distance."""
    for other in range(max(place - _REACH, 0), min(place + _REACH + 1, size)):
        if other != place:
            yield other, 1 / (1 + abs(other - place))


def agreed(
    titles: Sequence[str], place: int, answers: Callable[[str], Collection[_Answer]], share: float
) -> list[_Answer]:
    """Return the answers that this share of the neighbours give, of those that give any."""
    votes, weights = Counter(), []
    for other, weight in neighbours(place, len(titles)):
        if given := answers(titles[other]):
            votes.update(dict.fromkeys(given, weight))
            weights.append(weight)
    enough = share * sum(weights)
    return sorted(a for a, vote in votes.items() if vote >= enough) if len(weights) >= _FEWEST_VOTERS else []


def neighbours_topics(topics: Vectors) -> Vectors:
    """Take a topic for each article of the list, or zeros, and return the mean of those around each."""
    around = np.zeros_like(topics)
    for other, weight in neighbours(_REACH, 2 * _REACH + 1):
        around += weight * np.roll(topics, other - _REACH, axis=0)
    return unit(around)
