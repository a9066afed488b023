"""Tables on disk, for the steps that must see the whole KB and may not hold it in memory."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyoxigraph as ox

from sanaphor.cores import usable_cores
from sanaphor.ingest.load import writing
from sanaphor.vocabulary import PREFIXES

_MOST_QUERIES = 3


def pairs_of(predicate: str) -> str:
    """Return the query for the subjects and objects of a predicate."""
    return f"SELECT ?a ?b {{ ?a {predicate} ?b }}"


@contextmanager
def naming_disk_faults() -> Iterator[None]:
    """Turn SQLite's error for a full disk into an OSError that says what to do."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(f"scratch files cannot be written ({error}); free some space, and run again") from error


@contextmanager
def scratch_in(parent: Path, database: ox.Store) -> Iterator["Scratch"]:
    """Open scratch tables in a new folder under `parent`, after deleting any that a killed run left."""
    for left in parent.glob("derive-*"):
        shutil.rmtree(left)
    with (
        naming_disk_faults(),
        TemporaryDirectory(prefix="derive-", dir=parent) as folder,
        closing(Scratch(database, Path(folder))) as scratch,
    ):
        yield scratch


class Scratch:
    """SQLite tables beside a database. Each has the columns `a` and `b`, which hold terms as Turtle."""

    def __init__(self, database: ox.Store, folder: Path) -> None:
        self.database = database
        self._files = (folder / f"rows-{number}.tsv" for number in count())
        self._threads = ThreadPoolExecutor(min(usable_cores(), _MOST_QUERIES))
        self._started: dict[str, Future[Path]] = {}
        self._tables = sqlite3.connect(folder / "scratch.sqlite", isolation_level=None)
        self._tables.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000; BEGIN"
        )

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._tables.close()

    def sql(self, statement: str, *parameters: object) -> sqlite3.Cursor:
        return self._tables.execute(statement, parameters)

    def fill(self, table: str, rows: Iterable[list[str]]) -> None:
        self.sql(f"CREATE TABLE IF NOT EXISTS {table} (a TEXT, b TEXT)")
        self._tables.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)

    def start(self, *queries: str) -> None:
        """Run queries in the background, for `select` to read. Nothing may change their answers till then."""
        for sparql in queries:
            self._started[sparql] = self._threads.submit(self._answer, sparql, next(self._files))

    def select(self, sparql: str) -> Iterable[list[str]]:
        """Yield the rows of a query on the default graph. They go through a file, which is faster."""
        started = self._started.pop(sparql, None)
        file = started.result() if started else self._answer(sparql, next(self._files))
        with file.open(encoding="utf-8", newline="\n") as rows:
            next(rows)
            yield from (row[:-1].split("\t") for row in rows)
        file.unlink()

    def _answer(self, sparql: str, file: Path) -> Path:
        solutions: Any = self.database.query(sparql, prefixes=PREFIXES)
        try:
            solutions.serialize(file, ox.QueryResultsFormat.TSV)
        finally:
            # An error would carry them to another thread, where Oxigraph cannot free them.
            del solutions
        return file

    def _new_set(self, table: str) -> None:
        self.sql(f"DROP TABLE IF EXISTS {table}")
        self.sql(f"CREATE TABLE {table} (a TEXT, b TEXT, PRIMARY KEY (a, b)) WITHOUT ROWID")

    def replace(self, predicate: str, wanted: str) -> None:
        """Make the rows of an SQL query the only triples of a predicate."""
        self._new_set("stored")
        self.fill("stored", self.select(pairs_of(predicate)))
        self._new_set("wanted")
        self.sql(f"INSERT OR IGNORE INTO wanted {wanted}")
        lines = f"SELECT a || ' {predicate} ' || b || ' .' FROM"
        absent = "AS other USING (a, b) WHERE other.a IS NULL"
        for change, a, b in ((writing.append, "wanted", "stored"), (writing.remove, "stored", "wanted")):
            change(self.database, (line for (line,) in self.sql(f"{lines} {a} LEFT JOIN {b} {absent}")))
