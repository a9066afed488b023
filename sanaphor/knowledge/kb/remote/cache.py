"""An endpoint's answers on disk, one for each key, so that any later batch can use them."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import Any

from sanaphor.resources import cache_folder

_LIFETIME = 24 * 3600
_LOCK_TIMEOUT = 60


class AnswerCache:
    """A cache that threads and processes may share. Queries hold users' names, so only hashes are kept."""

    def __init__(self) -> None:
        self._file = cache_folder() / "endpoints.sqlite"
        with self._opened() as database:
            database.execute("CREATE TABLE IF NOT EXISTS answers (hash BLOB PRIMARY KEY, time REAL, json)")
            database.execute("DELETE FROM answers WHERE time < ?", (time.time() - _LIFETIME,))

    def get(self, question: str, keys: Iterable[str]) -> dict[str, Any]:
        select, oldest = "SELECT json FROM answers WHERE hash = ? AND time >= ?", time.time() - _LIFETIME
        with self._opened() as database:
            found = {key: database.execute(select, (_hash(question, key), oldest)).fetchone() for key in keys}
        return {key: json.loads(row[0]) for key, row in found.items() if row}

    def put(self, question: str, answers: Mapping[str, Any]) -> None:
        rows = ((_hash(question, key), time.time(), json.dumps(answer)) for key, answer in answers.items())
        with self._opened() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            with closing(sqlite3.connect(self._file, _LOCK_TIMEOUT)) as database, database:
                yield database
        except (OSError, sqlite3.Error) as error:
            raise OSError(
                f"the cache {self._file} cannot be used ({error}); delete it, or set SANAPHOR_CACHE"
            ) from error


def _hash(question: str, key: str) -> bytes:
    return sha256(f"{question}\0{key}".encode()).digest()
