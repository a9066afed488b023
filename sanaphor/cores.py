"""How many threads are worth running."""

import os

# Past this, the part of the work that holds the GIL keeps further threads idle.
_MOST = 6


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST)
