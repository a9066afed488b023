"""Executors run work on many items: in threads, in local processes, or on Dask (see `dask_executor`)."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol, TypeVar

from sanaphor.batch.process import ProcessDied, WorkerProcess
from sanaphor.batch.threads import in_order, map_ahead

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_ATTEMPTS = 3
# Results come in order, so the others need this much to do while one worker is on a long article.
_AHEAD_PER_PROCESS = 16
# Threads need less, since they share the windows of a long text.
_AHEAD_PER_THREAD = 3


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
        return map_ahead(work, items, _AHEAD_PER_THREAD)

    def close(self) -> None:
        """There is nothing to close, since each `map` ends its own threads."""


class Processes:
    """Runs work in local processes. Each has one item at a time, so a crash tells which item it was."""

    def __init__(self, count: int) -> None:
        self._waiters = ThreadPoolExecutor(count, "sanaphor-worker")
        self._all = [WorkerProcess() for _ in range(count)]
        self._idle: SimpleQueue[WorkerProcess] = SimpleQueue()
        for process in self._all:
            self._idle.put(process)

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result | Lost]:
        return in_order(
            lambda item: self._waiters.submit(self._run, work, item).result,
            items,
            _AHEAD_PER_PROCESS * len(self._all),
        )

    def _run(self, work: Callable[[_Item], _Result], item: _Item) -> _Result | Lost:
        process = self._idle.get()
        try:
            for _ in range(_ATTEMPTS):
                with suppress(ProcessDied):
                    return process.call(work, item)
            return Lost(item)
        finally:
            self._idle.put(process)

    def close(self) -> None:
        """End the processes at once, even in the middle of an item."""
        self._waiters.shutdown(wait=False, cancel_futures=True)
        for process in self._all:
            process.close()
