"""Checks a store for damage, by reading all of it."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from sanaphor.store.disk.tables import read_all_keys
from sanaphor.store.snapshot import snapshot
from sanaphor.store.store import Store

_ADVICE = "restore a backup, or export what can be read into a new store"
_TERMS = ("?term ?p ?o", "?s ?p ?term")
"""The subjects and the objects. The quads come sorted by subject, so REDUCED looks up each of those once."""


def find_damage(path: Path) -> Iterator[str]:
    """Yield a line for each problem of the store in this folder, and nothing if it is sound."""
    try:
        store = Store.open(path)
    except BlockingIOError:
        raise
    except (OSError, ValueError) as error:
        yield str(error)
        return
    with store:
        with snapshot(path) as copy:
            cause = _failure(partial(_read_database, store, copy.database))
        if cause:
            yield f"the database of {path} is damaged ({cause}); {_ADVICE}"
            return
        for iri in store.iris():
            if cause := _failure(partial(store.get, iri)):
                yield f"the document <{iri}> cannot be read ({cause}); remove it, and annotate its file again"
        if cause := _failure(lambda: store.corrections):
            yield f"the corrections of {path} cannot be read ({cause}); {_ADVICE}"
        if (file := store.index_file) and file.is_file() and (cause := _failure(partial(_check_index, file))):
            yield f"{file} is damaged ({cause}); nothing is lost: run 'sanaphor entities rebuild'"


def _failure(read: Callable[[], object]) -> str:
    try:
        read()
    except (OSError, RuntimeError, ValueError, sqlite3.DatabaseError) as error:
        return " ".join(str(error).split())
    return ""


def _read_database(store: Store, copy: Path) -> None:
    """RocksDB checks a block of a file only when it reads that block, so this reads every key and string."""
    read_all_keys(copy)
    for pattern in _TERMS:
        rows: Any = store.database.query(
            f"SELECT REDUCED ?term {{ {{ {pattern} }} UNION {{ GRAPH ?g {{ {pattern} }} }} }}"
        )
        deque(rows, maxlen=0)


def _check_index(file: Path) -> None:
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise ValueError(verdict)
