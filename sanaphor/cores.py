"""How many threads are worth running."""

import os

# Past this, the part of the work that holds the GIL keeps further threads idle.
_most = 6


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _most)


def use_one_core() -> None:
    """For a worker process, since the other cores have workers of their own. Call it before numpy loads."""
    global _most
    _most = 1
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
