"""What the routes work with: the store, annotators, their threads, and the processes for queries."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeVar

from sanaphor.api import Sanaphor
from sanaphor.cores import usable_cores
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.server.admission import Admission
from sanaphor.server.limits import Limits
from sanaphor.server.page_api.shelf import Shelf
from sanaphor.server.queries.copies import Copies
from sanaphor.server.queries.pool import QueryPool
from sanaphor.store.snapshot import snapshot, snapshot_of

_Result = TypeVar("_Result")


class Backend:
    """Serves a snapshot of `store`, or else the starter KB. `settings` are those of `Sanaphor`.

    With `edit` it holds the store itself, for writing, and creates it if it is missing.
    """

    def __init__(
        self,
        store: Path | None,
        limits: Limits,
        *,
        edit: bool = False,
        rules: str = "default",
        **settings: Any,
    ) -> None:
        self.limits, self.rules, self.can_edit = limits, rules, edit
        self._settings = settings
        self._opening, self._writing = Lock(), Lock()
        # One more than the cores, so that a long text never holds up all the short ones.
        size = usable_cores() + 1
        self.admission = Admission(size + limits.queue)
        with ExitStack() as self._resources:
            if store and edit:
                self._open_to_edit(store)
            else:
                self._open_to_read(store)
            self._annotators = {rules: self.corpus}
            self.shelf = Shelf(self.corpus, self.annotator)
            self._threads = ThreadPoolExecutor(size, "sanaphor-request")
            self._resources = self._resources.pop_all()

    def _open_to_read(self, store: Path | None) -> None:
        copy = None
        if store:
            copy = self._resources.enter_context(snapshot(store))
            # A writer gives identities to a store of an older release, or of a process that was killed.
            Sanaphor(copy.path).close()
        self._kb = copy.path if copy else None
        self.corpus = self._opened(self.rules, kb=self._kb)
        database = copy.database if copy else unpacked_starter()
        self.queries = QueryPool(lambda: nullcontext(database), self.limits)

    def _open_to_edit(self, store: Path) -> None:
        self.corpus = self._opened(self.rules, store=store)
        # The annotators of other rules need only the KB, which the page never changes.
        self._kb = self._resources.enter_context(snapshot_of(self.corpus.store, store)).path
        self._copies = Copies(lambda: snapshot_of(self.corpus.store, store), self._writing)
        self._resources.enter_context(closing(self._copies))
        self.queries = QueryPool(self._copies.newest, self.limits)

    def _opened(self, rules: str, **place: Any) -> Sanaphor:
        nlp = self._resources.enter_context(Sanaphor(rules=rules, **place, **self._settings))
        # Annotate once now, to report a bad setting and to spare the first request the model's loading.
        nlp.annotate("Ada King wrote. She read.")
        return nlp

    def annotator(self, rules: str | None = None) -> Sanaphor:
        """Return the annotator for these rules. For stored documents and identities, use `corpus`."""
        rules = rules or self.rules
        with self._opening:
            if rules not in self._annotators:
                self._annotators[rules] = self._opened(rules, kb=self._kb)
            return self._annotators[rules]

    @contextmanager
    def changing(self, *, only_corrects: bool = False) -> Iterator[Sanaphor]:
        """Yield the store to one writer at a time. Pages and queries see the change once the block ends."""
        with self._writing:
            try:
                yield self.corpus
            finally:
                self._copies.outdate()
                self.shelf.outdate(only_corrected=only_corrects)

    async def work(self, task: Callable[[], _Result]) -> _Result:
        """Run a task in its turn, off the event loop. Raises HTTPException if the queue is full."""
        with self.admission.place():
            return await asyncio.wrap_future(self._threads.submit(task))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._writing:
            self._resources.close()
