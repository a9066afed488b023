"""Lets an annotator be pickled. Another process then opens a twin: the same settings and KB, for reading."""

import multiprocessing
import pickle
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Any

from sanaphor.batch.executors import Lost, Processes
from sanaphor.cores import use_one_core
from sanaphor.document import Document
from sanaphor.rdf.iris import short_name
from sanaphor.store.store import Store

_TWINS_PER_PROCESS = 4


class Twins:
    """Says how to open a twin. `opener` takes `kb=` and the settings, and `path` is the store's folder."""

    def __init__(
        self, opener: Callable[..., object], store: Store, path: Path | None, settings: dict[str, Any]
    ) -> None:
        self._opener, self._store, self._path = opener, store, path and path.absolute()
        self._settings = with_absolute_paths(settings)
        self._recipe: bytes | None = None
        self._snapshots, self._lock = ExitStack(), Lock()

    def reduced(self) -> tuple[object, ...]:
        """Return the result of the annotator's `__reduce__`. Raises TypeError for a linker with no name."""
        with self._lock:
            self._recipe = self._recipe or self._new_recipe()
            return _twin, (self._recipe,)

    def outdate(self) -> None:
        """Call this when the KB or the corrections have changed, so that later twins see the change."""
        self._recipe = None

    def close(self) -> None:
        self._snapshots.close()

    def _new_recipe(self) -> bytes:
        from sanaphor.store.snapshot import snapshot_of

        kb = self._path
        # A store cannot be read while it is written, so the twins get a copy.
        if kb and not self._store.shared_folder:
            kb = self._snapshots.enter_context(snapshot_of(self._store, kb)).path
        try:
            return pickle.dumps((partial(self._opener, kb=kb, **self._settings), secrets.token_hex()))
        except (pickle.PicklingError, AttributeError) as error:
            raise TypeError(
                f"the linker cannot go to another process ({error}); define it at the top level of a module"
            ) from None


def with_absolute_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """Return the settings for a process with another working folder. A name such as "large" stays a name."""
    paths = {name: value.absolute() for name, value in settings.items() if isinstance(value, Path)}
    if "model" in paths and not (paths["model"] / "model.json").exists():
        del paths["model"]
    return settings | paths


# A pool unpickles the annotator again for each task, and loading the model takes a second.
@lru_cache(maxsize=_TWINS_PER_PROCESS)
def _twin(recipe: bytes) -> object:
    if multiprocessing.parent_process():
        use_one_core()
    opener, _ = pickle.loads(recipe)
    return opener()


def in_processes(
    annotate: Callable[[Document], Document], documents: Iterable[Document], jobs: int
) -> Iterator[Document]:
    """Annotate lazily and in order in `jobs` processes, which end when the iterator does."""
    if jobs < 1:
        raise ValueError(f"jobs is {jobs}; give the number of processes, 1 or more")
    return _results(partial(_call, pickle.dumps(annotate)), documents, jobs)


def _call(pickled: bytes, document: Document) -> Any:
    """The annotator is pickled beforehand, so that all documents get the KB as it was at the start."""
    return pickle.loads(pickled)(document)


def _results(work: Callable[[Document], Document], documents: Iterable[Document], jobs: int) -> Iterator[Any]:
    with closing(Processes(jobs)) as processes:
        for result in processes.map(work, documents):
            if isinstance(result, Lost):
                assert isinstance(result.item, Document)
                raise OSError(
                    f"{short_name(result.item)}: every process that took it died; start the script's work "
                    "under 'if __name__ == \"__main__\":', or else use fewer jobs, to save memory"
                )
            yield result
