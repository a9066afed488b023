"""95% intervals, from a bootstrap over documents."""

import random
import statistics
from collections.abc import Callable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_RESAMPLES = 1000


def with_interval(
    measure: Callable[[Sequence[_Item]], float], items: Sequence[_Item], form: str = ".1f"
) -> str:
    """The measure of all the items, as in "61.0 (57.6 to 63.6)"."""
    chance = random.Random(0)
    samples = [measure(chance.choices(items, k=len(items))) for _ in range(_RESAMPLES)]
    low, *_, high = statistics.quantiles(samples, n=40)
    return f"{measure(items):{form}} ({low:{form}} to {high:{form}})"
