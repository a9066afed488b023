"""A Dask cluster as an `Executor`."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakSet

from sanaphor.batch.executors import Lost
from sanaphor.batch.threads import in_order

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# How many items are submitted ahead. It is fixed, since workers may join at any time.
_AHEAD = 512
_CONNECT_SECONDS = 10
_log = logging.getLogger(__name__)


class DaskExecutor:
    """Runs work on a Dask scheduler's workers. They outlive the run, so each calls `clean_up` at its end."""

    def __init__(self, address: str, clean_up: Callable[[], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError(
                "--scheduler needs Dask; install it with: pip install 'sanaphor[cluster]'"
            ) from None
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ConnectionError(
                f"no Dask scheduler answers at {address} ({error}); start one with: dask scheduler"
            ) from None
        self._address, self._clean_up = address, clean_up
        self._pending = WeakSet[Any]()
        if not self._client.nthreads():
            _log.warning("waiting for a worker; start one with: dask worker %s --nthreads 1", address)

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result | Lost]:
        from distributed import KilledWorker

        def submit(item: _Item) -> Callable[[], _Result | Lost]:
            # In a closure, or else Dask would search every field of the item for tasks.
            future = self._client.submit(lambda: work(item), pure=False)
            self._pending.add(future)

            def result() -> _Result | Lost:
                try:
                    return cast(_Result, future.result())
                except KilledWorker:
                    return Lost(item)
                except CancelledError:
                    raise ConnectionError(
                        f"the scheduler at {self._address} is gone; start it, and run this again"
                    ) from None

            return result

        return in_order(submit, items, _AHEAD)

    def close(self) -> None:
        with suppress(OSError):
            if self._client.status == "running":
                self._client.cancel(list(self._pending))
                self._client.run(self._clean_up, on_error="ignore")
        self._client.close()
