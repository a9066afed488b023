"""Reads an Excel workbook: each sheet that has the text column is a table with a text in each row."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from io import BytesIO
from typing import Any

from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report, ignore
from sanaphor.formats.office.archive import Refusal, check_archive, naming_damage
from sanaphor.formats.tables.grid import MOST_TITLE_ROWS, Row, find_header, names_in, row_documents
from sanaphor.formats.tables.rows import DEFAULT_COLUMNS, Columns

_MOST_CELLS = 10_000_000
_MOST_TAGS = 4 * _MOST_CELLS
_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def read(content: bytes, columns: Columns = DEFAULT_COLUMNS, warn: Report = ignore) -> Iterator[Document]:
    """Yield a document for each row. The ids of a second or later table begin with its sheet's name."""
    if not content:
        return
    check_archive(content, ".xlsx", _MOST_TAGS)
    with naming_damage(".xlsx"):
        sheets = dict(_sheets(content))
    headers = {name: find_header(rows[:MOST_TITLE_ROWS], columns) for name, rows in sheets.items() if rows}
    if not (tables := {name: header for name, (header, _) in headers.items() if header}):
        tried = (names_in(row) for _, rows in headers.values() for row in rows)
        raise columns.missing_text_error(max(tried, key=len, default=[]))
    for name in (name for name in headers if name not in tables):
        warn(f"the sheet {name!r} is skipped, since it has no column {columns.text!r}")
    for number, (name, header) in enumerate(tables.items()):
        rows = _of_one_width(sheets[name])
        # A column with no name is called by its number.
        names = [
            cell if cell != "" else str(n) for n, cell in enumerate(rows[sheets[name].index(header)].cells, 1)
        ]
        rows = [row for row in rows if row.cells[: len(header.cells)] != header.cells]
        for document in row_documents(Row(header.line, names), rows, columns, None, "remove them"):
            yield replace(document, id=f"{name}/{document.id}") if number else document


def _of_one_width(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    _check_cells(width * len(rows))
    return [Row(line, [*cells, *[""] * (width - len(cells))]) for line, cells in rows]


def _sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Yield each sheet's rows that are not empty. A formula gives the value that it had when it was saved."""
    from openpyxl import load_workbook

    count = 0
    # openpyxl warns of each style and extension that it would not write back.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        with closing(
            load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        ) as book:
            for sheet in book.worksheets:
                # Some programs state a wrong size, and the cells outside it would be lost.
                sheet.reset_dimensions()
                rows = []
                for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    _check_cells(count := count + (len(values) or 1))
                    cells = list(map(_plain, values))
                    while cells and not str(cells[-1]).strip():
                        cells.pop()
                    rows += [Row(line, cells)] if cells else []
                yield sheet.title, rows


def _check_cells(count: int) -> None:
    if count > _MOST_CELLS:
        raise Refusal(f"it has more than {_MOST_CELLS:,} cells; split it")


def _plain(value: Any) -> object:
    """Return a value that JSON can hold. A date is written as in 2024-01-31, so that dates sort."""
    if isinstance(value, str):
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value) if isinstance(value, timedelta) else value


_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = [Format("xlsx", ("xlsx", "xlsm"), read, media_types=(_MEDIA_TYPE,), content="bytes")]
