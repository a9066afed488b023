"""A file's journal: how far its load has come, and the links counted. A killed load resumes from it."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import count, groupby
from pathlib import Path

from sanaphor.ingest.load.layer import english
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.names import is_useful_name
from sanaphor.wikipedia.titles import split_qualifier, title_of

Position = tuple[int, int]
"""The number of a file within its archive, and how many of its batches are written."""

_TABLES = """
PRAGMA cache_size = -64000;
CREATE TABLE IF NOT EXISTS checkpoint (one INTEGER PRIMARY KEY, state TEXT);
CREATE TABLE IF NOT EXISTS links (page TEXT, name TEXT, times INT, PRIMARY KEY (page, name)) WITHOUT ROWID;
"""
_USES = """
SELECT page, name, times,
       times = 1 AND NOT EXISTS (SELECT 1 FROM links WHERE name = use.name AND page != use.page)
FROM links AS use ORDER BY page, name
"""


def checkpoint(position: Position, report: Report) -> str:
    return json.dumps([position, vars(report)])


class Journal:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def resume(self, fresh: Report) -> tuple[Position, Report]:
        for (state,) in self._database.execute("SELECT state FROM checkpoint"):
            (member, batches), fields = json.loads(state)
            fields |= {"path": fresh.path, "left_out": Counter(fields["left_out"]), "resumed": True}
            return (member, batches), Report(**fields)
        return (0, 0), fresh

    def save(self, state: str, links: Counter[tuple[str, str]]) -> None:
        """Save a checkpoint and its links in one transaction, so that no link is counted twice."""
        with self._database:
            self._database.executemany(
                "INSERT INTO links VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET times = times + excluded.times",
                ((*use, times) for use, times in links.items()),
            )
            self._database.execute("REPLACE INTO checkpoint VALUES (1, ?)", (state,))

    def count_lines(self, nodes: str, source: str) -> Iterator[str]:
        """Yield the counts as Turtle. Name nodes start with `nodes`, and totals' predicates with `source`."""
        self._database.execute("CREATE INDEX IF NOT EXISTS by_name ON links (name)")
        ids = count()
        for page, uses in groupby(self._database.execute(_USES), key=lambda use: use[0]):
            title = title_of(page) or ""
            noun = split_qualifier(title)[0].lower()
            total = as_noun = 0
            for _, name, times, is_only_use in uses:
                total += times
                as_noun += times if name[:1].islower() and name.startswith(noun) else 0
                # A title that is linked only once needs no count, since the label gives the name.
                if not (is_only_use and name == title) and is_useful_name(name, title, times, min_links=0):
                    node = f"<{nodes}{next(ids)}>"
                    yield f"{node} sana:name {english(name)} ."
                    yield f"{node} sana:refersTo <{page}> ."
                    yield f"{node} sana:count {times} ."
            yield f"<{page}> <{source}linkCount> {total} ."
            if as_noun > total / 2:
                yield f"<{page}> <{source}commonNoun> true ."
