"""Writes a CSV table with a row for each mention, for spreadsheets and data frames."""

import csv
import json
from collections.abc import Iterable, Iterator
from io import StringIO
from tempfile import TemporaryFile

from sanaphor.document import Document
from sanaphor.formats.tables.plain import MENTION_COLUMNS, own_columns, rows_of
from sanaphor.views.cells import as_text


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the table. Its header needs every document's columns, so the rows wait in a temporary file."""
    names: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for document in documents:
            columns = own_columns(document)
            names |= dict.fromkeys(columns)
            print(json.dumps([_rows(document), columns]), file=waiting)
        yield _csv_text([[*MENTION_COLUMNS, *names]])
        waiting.seek(0)
        for rows, columns in map(json.loads, waiting):
            yield _csv_text([*row, *map(columns.get, names)] for row in rows)


def _rows(document: Document) -> list[list[object]]:
    joined = (r | {"types": " ".join(r["types"]), "roles": "; ".join(r["roles"])} for r in rows_of(document))
    return [[row[name] for name in MENTION_COLUMNS] for row in joined]


def _csv_text(rows: Iterable[list[object]]) -> str:
    out = StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
