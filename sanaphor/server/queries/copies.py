"""The copies of a store that the processes for queries read. They cannot open one that is written to."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from sanaphor.store.folder import Folder


@dataclass
class _Copy:
    database: Path
    removal: ExitStack
    readers: int = 0


class Copies:
    """Makes a new copy for the first query after a change, and removes an old one when its last query ends.

    `writing` is the lock that is held while the store changes.
    """

    def __init__(self, snapshot: Callable[[], AbstractContextManager[Folder]], writing: Lock) -> None:
        self._snapshot, self._writing = snapshot, writing
        self._counting = Lock()
        self._copies: list[_Copy] = []
        self._is_outdated = True

    def outdate(self) -> None:
        self._is_outdated = True

    @contextmanager
    def newest(self) -> Iterator[Path]:
        """Yield the folder of a database that holds every change so far."""
        with self._writing:
            if self._is_outdated:
                removal = ExitStack()
                made = _Copy(removal.enter_context(self._snapshot()).database, removal)
                with self._counting:
                    self._copies.append(made)
                self._is_outdated = False
            self._count(copy := self._copies[-1], +1)
        try:
            yield copy.database
        finally:
            self._count(copy, -1)

    def _count(self, copy: _Copy, step: int) -> None:
        with self._counting:
            copy.readers += step
            for unused in [old for old in self._copies[:-1] if not old.readers]:
                self._copies.remove(unused)
                unused.removal.close()

    def close(self) -> None:
        for copy in self._copies:
            copy.removal.close()
