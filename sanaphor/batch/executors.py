"""Where work runs: threads, processes of this machine, or a Dask cluster, behind one interface."""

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
    """Stands for the result of an item that several workers in turn have died on."""

    item: object


class Executor(Protocol):
    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result | Lost]:
        """Lazy and in order. The item of a worker that dies goes to another."""

    def close(self) -> None: ...


class Threads:
    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        return map_ahead(work, items)

    def close(self) -> None:
        """The threads last for one `map`."""


class Processes:
    """Each process is a pool of its own: a death breaks a whole pool, and hides whose item caused it."""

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
    """A pool's process would wait for ever for a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
