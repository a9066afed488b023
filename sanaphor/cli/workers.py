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
    open_owner = partial(Sanaphor, store, kb=kb, starter=starter, **settings)
    if not (jobs or scheduler):
        with open_owner() as owner:
            yield Workers(owner, Threads(), owner.annotate)
        return
    with ExitStack() as stack:
        if store:
            from sanaphor.store.snapshot import snapshot

            # Opening creates a store that is missing. Nobody may read one while it is written.
            open_owner().close()
            kb = stack.enter_context(snapshot(store)).path
        owner = stack.enter_context(open_owner())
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
