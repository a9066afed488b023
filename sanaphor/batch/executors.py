"""Executors run work on many items: in threads, in local processes, or on Dask (see `dask_executor`)."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol, TypeVar

from sanaphor.batch.threads import in_order, map_ahead
from sanaphor.cores import use_one_core

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_ATTEMPTS = 3
# Results come in order, so the others need this much to do while one worker is on a long article.
_AHEAD_PER_PROCESS = 16


@dataclass(frozen=True, slots=True)
class Lost:
    """Takes the place of a result when every worker that tried the item has died."""

    item: object


class Executor(Protocol):
    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result | Lost]:
        """Yield the results lazily and in order. If a worker dies, its item goes to another."""

    def close(self) -> None: ...


class Threads:
    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        return map_ahead(work, items)

    def close(self) -> None:
        """There is nothing to close, since each `map` ends its own threads."""


class Processes:
    """Runs work in local processes, each in its own pool: a crash breaks a whole pool and hides the item."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._waiters = ThreadPoolExecutor(count, "sanaphor-worker")
        self._idle: SimpleQueue[ProcessPoolExecutor] = SimpleQueue()
        for _ in range(count):
            self._idle.put(_process())

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result | Lost]:
        return in_order(
            lambda item: self._waiters.submit(self._run, work, item).result,
            items,
            _AHEAD_PER_PROCESS * self._count,
        )

    def _run(self, work: Callable[[_Item], _Result], item: _Item) -> _Result | Lost:
        process = self._idle.get()
        try:
            for _ in range(_ATTEMPTS):
                try:
                    return process.submit(work, item).result()
                except BrokenExecutor:
                    process.shutdown()
                    process = _process()
            return Lost(item)
        finally:
            self._idle.put(process)

    def close(self) -> None:
        self._waiters.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().shutdown()


def _process() -> ProcessPoolExecutor:
    # A fork would inherit the threads and the locks of an open store.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_process)


def _start_process() -> None:
    use_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Exit when the parent does. A pool's process would otherwise wait for ever for one that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
