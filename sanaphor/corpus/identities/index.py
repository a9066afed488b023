"""The index of identities: an SQLite file beside the database. All of it can be derived again."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

_LAYOUT = 4
"""Raise it when the tables or the records change, and every index is built anew."""
_SCHEMA = f"""
PRAGMA user_version = {_LAYOUT};
-- The number of the last change of the store that this index has followed.
CREATE TABLE state (serial INTEGER);
CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, iri TEXT UNIQUE, context BLOB);
-- A record is a cluster. Those of the lowest rank are the sample by which their bundle is scored.
CREATE TABLE records (
  document INTEGER, begin INTEGER, end INTEGER, bundle INTEGER, rank INTEGER,
  mentions INTEGER, quotations INTEGER, confidence REAL, sentences TEXT, data BLOB
);
CREATE INDEX records_by_document ON records (document, bundle, sentences);
CREATE INDEX records_by_bundle ON records (bundle, rank, document);
-- A bundle holds the clusters that are one thing beyond doubt: they share a name, and it is rare or linked.
CREATE TABLE bundles (
  id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, identity TEXT, sample_limit INTEGER,
  name TEXT, type TEXT, gender TEXT, entity TEXT, is_linked_surely INTEGER, has_no_link INTEGER, sketch BLOB
);
CREATE INDEX bundles_by_identity ON bundles (identity);
-- The bundles under one key have names that may be related.
CREATE TABLE blocks (key TEXT, bundle INTEGER, PRIMARY KEY (key, bundle)) WITHOUT ROWID;
CREATE TABLE edges (a INTEGER, b INTEGER, probability REAL, PRIMARY KEY (a, b)) WITHOUT ROWID;
-- The bundles that a correction of identities speaks of. Side 0 is its mentions, and 1 the others.
CREATE TABLE anchors (
  correction INTEGER, side INTEGER, bundle INTEGER, PRIMARY KEY (correction, side, bundle)
) WITHOUT ROWID;
CREATE INDEX anchors_by_bundle ON anchors (bundle);
CREATE TABLE identities (
  id INTEGER PRIMARY KEY,
  iri TEXT UNIQUE, label TEXT, type TEXT, mentions INTEGER, is_named INTEGER, summary BLOB
);
-- The words of each identity's names, by which it is found.
CREATE TABLE words (word TEXT, identity INTEGER, PRIMARY KEY (word, identity)) WITHOUT ROWID;
CREATE TABLE redirects (iri TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
CREATE INDEX redirects_by_target ON redirects (target);
"""
_KILOBYTES_CACHED = 64_000


class Index:
    """An open index. Changes last only once `commit` is called."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.run = connection.execute
        self.run(f"PRAGMA cache_size = -{_KILOBYTES_CACHED}")
        # The words of a removed document must not stay in the file.
        self.run("PRAGMA secure_delete = ON")

    @classmethod
    def open(cls, file: Path | None, *, write: bool) -> Self | None:
        """Open the index in a file. Return None if it is missing, damaged or of another layout."""
        if file and file.is_file():
            with suppress(sqlite3.DatabaseError):
                # A reader may have to roll back what a killed writer left, so it too asks to write.
                connection = _connect(f"{file.as_uri()}?mode=rw")
                try:
                    if connection.execute("PRAGMA user_version").fetchone() == (_LAYOUT,):
                        connection.execute(f"PRAGMA query_only = {int(not write)}")
                        return cls(connection)
                except sqlite3.DatabaseError:
                    pass
                connection.close()
        return None

    @classmethod
    def create(cls, file: Path | None) -> Self:
        """Start an empty index in place of any that the file holds, or else in a temporary file."""
        for old in file.parent.glob(f"{file.name}*") if file else ():
            old.unlink()
        connection = _connect(file.as_uri() if file else "")
        connection.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
        return cls(connection)

    def private_copy(self) -> "Index":
        """Close this index, and return a temporary copy of it, which a reader may change."""
        with closing(self._connection):
            self._connection.backup(copy := _connect(""))
        return Index(copy)

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self.run(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, values)]

    def value(self, sql: str, *values: object) -> Any:
        """Return the first value of the first row, or None."""
        row = self.run(sql, values).fetchone()
        return row[0] if row else None

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    @property
    def serial(self) -> int | None:
        serial: int | None = self.value("SELECT serial FROM state")
        return serial

    def commit(self, serial: int) -> None:
        self.run("DELETE FROM state")
        self.run("INSERT INTO state VALUES (?)", (serial,))
        self._connection.commit()

    def close(self) -> None:
        """Close it, and drop what was not committed."""
        self._connection.close()


def _connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(address, uri=True, check_same_thread=False)
