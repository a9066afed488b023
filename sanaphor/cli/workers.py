"""Opens what `annotate` runs on: the store, and the workers with their view of its KB."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sanaphor.api import Sanaphor
from sanaphor.batch.executors import Executor, Processes, Threads
from sanaphor.batch.worker import Worker, versions_of
from sanaphor.document import Document


class Workers(NamedTuple):
    owner: Sanaphor
    executor: Executor
    annotate: Callable[[Document], Document]


@contextmanager
def open_workers(
    store: Path | None,
    kb: Path | None,
    starter: bool,
    settings: dict[str, Any],
    jobs: int | None,
    scheduler: str | None,
) -> Iterator[Workers]:
    """If the block raises an error, the store is put back as it was."""
    with ExitStack() as stack:
        owner = stack.enter_context(Sanaphor(store, kb=kb, starter=starter, **settings))
        stack.enter_context(owner.store.undo_on_error())
        if not (jobs or scheduler):
            yield Workers(owner, Threads(), owner.annotate)
            return
        if store:
            from sanaphor.store.snapshot import snapshot_of

            # Nobody may read a store while it is written.
            kb = stack.enter_context(snapshot_of(owner.store, store)).path
        # A cluster's workers run in other folders.
        paths: dict[str, Any] = {
            name: value.absolute() for name, value in settings.items() if isinstance(value, Path)
        }
        worker = Worker(partial(Sanaphor, kb=kb and kb.absolute(), **settings | paths), versions_of(owner))
        executor: Executor
        if scheduler:
            from sanaphor.batch.cluster import Cluster

            executor = Cluster(scheduler, worker.close)
        else:
            executor = Processes(jobs or 1)
        yield Workers(owner, stack.enter_context(closing(executor)), worker.annotate)
