"""Writes a CSV table with a row for each mention, for spreadsheets and data frames."""

import csv
import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from io import StringIO
from tempfile import TemporaryFile

from sanaphor.document import Document
from sanaphor.rdf.iris import document_iri

_HEADER = "document id begin end mention kind sentence cluster label entity confidence types".split()
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the table. Its header needs every document's columns, so the rows wait in a temporary file."""
    names: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for document in documents:
            names |= dict.fromkeys(document.columns)
            print(json.dumps([_rows(document), dict(document.columns)], default=str), file=waiting)
        yield _csv_text([[*_HEADER, *(f"column_{name}" if name in _HEADER else name for name in names)]])
        waiting.seek(0)
        for rows, columns in map(json.loads, waiting):
            yield _csv_text([*row, *map(columns.get, names)] for row in rows)


def _rows(document: Document) -> list[tuple[object, ...]]:
    iri, starts = document_iri(document), [sentence.begin for sentence in document.sentences]
    rows: list[tuple[object, ...]] = [
        (
            *(iri, document.id, m.begin, m.end, m.text, m.kind, bisect_right(starts, m.begin) or None),
            *(number, cluster.label, m.entity, m.confidence, " ".join(m.types)),
        )
        for number, cluster in enumerate(document.clusters, 1)
        for m in cluster.mentions
    ]
    return sorted(rows, key=lambda row: row[2:4])


def _csv_text(rows: Iterable[list[object]]) -> str:
    out = StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        # The apostrophe keeps a spreadsheet from running the cell as a formula.
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
