"""What the routes work with: annotators, their threads, and the processes for queries."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeVar

from sanaphor.api import Sanaphor
from sanaphor.cores import usable_cores
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.server.admission import Admission
from sanaphor.server.limits import Limits
from sanaphor.server.queries.pool import QueryPool
from sanaphor.store.snapshot import snapshot

_Result = TypeVar("_Result")


class Backend:
    """Serves a snapshot of `store`, or else the starter KB. `settings` are those of `Sanaphor`."""

    def __init__(
        self, store: Path | None, limits: Limits, *, rules: str = "default", **settings: Any
    ) -> None:
        self.limits, self.rules = limits, rules
        self._annotators: dict[str, Sanaphor] = {}
        self._opening = Lock()
        # One more than the cores, so that a long text never holds up all the short ones.
        size = usable_cores() + 1
        self.admission = Admission(size + limits.queue)
        with ExitStack() as self._resources:
            copy = self._resources.enter_context(snapshot(store)) if store else None
            self._settings = {**settings, "kb": copy.path if copy else None}
            self.queries = QueryPool(copy.database if copy else unpacked_starter(), limits)
            # Annotate once now, to report a bad setting and to spare the first request the model's loading.
            self.annotator().annotate("Ada King wrote. She read.")
            self._threads = ThreadPoolExecutor(size, "sanaphor-request")
            self._resources = self._resources.pop_all()

    def annotator(self, rules: str | None = None) -> Sanaphor:
        rules = rules or self.rules
        with self._opening:
            if rules not in self._annotators:
                self._annotators[rules] = self._resources.enter_context(
                    Sanaphor(rules=rules, **self._settings)
                )
            return self._annotators[rules]

    async def work(self, task: Callable[[], _Result]) -> _Result:
        """Run a task in its turn, off the event loop. Raises HTTPException if the queue is full."""
        with self.admission.place():
            return await asyncio.wrap_future(self._threads.submit(task))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._resources.close()
