"""A database that can be closed."""

from collections.abc import Iterator
from typing import Any

import pyoxigraph as ox


class Handle:
    """Stands in for a pyoxigraph store, and holds the only reference to it.

    pyoxigraph has no `close`: a database stays open and locked while anything refers to it, if only a
    traceback that a notebook has kept. Everything else refers to the handle instead.
    """

    def __init__(self, database: ox.Store) -> None:
        self._database: ox.Store | None = database

    def close(self) -> None:
        self._database = None

    def check_open(self) -> None:
        self._open()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._open(), name)

    def __len__(self) -> int:
        return len(self._open())

    def __iter__(self) -> Iterator[ox.Quad]:
        return self._open().quads_for_pattern(None, None, None)

    def _open(self) -> ox.Store:
        if self._database is None:
            raise ValueError("the store is closed; open it again")
        return self._database
