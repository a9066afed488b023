"""Opens the store and starts the workers for `annotate`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sanaphor.api import Sanaphor
from sanaphor.batch.executors import Executor, Processes, Threads
from sanaphor.batch.twins import with_absolute_paths
from sanaphor.batch.worker import Worker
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
    """Open the store and the executor. If the block raises an error, the store's changes are undone."""
    with ExitStack() as stack:
        owner = stack.enter_context(Sanaphor(store, kb=kb, starter=starter, **settings))
        stack.enter_context(owner.store.undo_on_error())
        if not (jobs or scheduler):
            yield Workers(owner, Threads(), owner.annotate)
            return
        if store:
            from sanaphor.store.snapshot import snapshot_of

            # A store cannot be read while it is written, so the workers get a copy.
            kb = stack.enter_context(snapshot_of(owner.store, store)).path
        worker = Worker(partial(Sanaphor, **with_absolute_paths({**settings, "kb": kb})), owner.versions)
        executor: Executor
        if scheduler:
            from sanaphor.batch.dask_executor import DaskExecutor

            executor = DaskExecutor(scheduler, worker.close)
        else:
            executor = Processes(jobs or 1)
        yield Workers(owner, stack.enter_context(closing(executor)), worker.annotate)
