"""Finds the header of a CSV file or of a sheet, and makes a document of each row below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sanaphor.document import Document
from sanaphor.formats.contract import Report, leave_out_or_raise
from sanaphor.formats.tables.rows import Columns, find_column

MOST_TITLE_ROWS = 20
_AROUND_NAME = ' \xa0"'
_TOTALS = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: Sequence[Any]
    """An empty cell is "". A sheet's cell may be a number or a boolean."""


def names_in(row: Row) -> list[str]:
    return [name for cell in row.cells if (name := str(cell).strip(_AROUND_NAME))]


def find_header(top: Iterable[Row], columns: Columns) -> tuple[Row | None, list[Row]]:
    """Return the row that names the text column, below any titles, and the rows that were tried before it."""
    tried: list[Row] = []
    widest = 0
    for row in top:
        names = names_in(row)
        if find_column(columns.text, names) and widest < max(len(names), 2):
            return row, tried
        tried.append(row)
        if (widest := max(widest, len(names))) > 2:
            break
    return None, tried


def row_documents(
    header: Row, rows: Iterable[Row], columns: Columns, leave_out: Report | None, advice: str
) -> Iterator[Document]:
    """Yield a document for each row below the header. `advice` is for a row of the wrong width."""
    names = _column_names(header)
    text_at = names.index(find_column(columns.text, names) or "")
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    if body and _is_totals([str(cell) for cell in body[-1].cells], text_at):
        body.pop()
    no_id = {name: "" for name in [find_column(columns.id or "id", names)] if name}
    for number, (line, cells) in enumerate(body, 1):
        if any(str(cell).strip() for cell in cells[len(names) :]) or len(cells) <= text_at:
            problem = f"line {line} has {len(cells)} cells, and the header {len(names)}; {advice}"
            leave_out_or_raise(problem, leave_out)
            continue
        values = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
        values[text_at] = str(cells[text_at])
        yield columns.document(no_id | dict(zip(names, values, strict=False)), number)


def _is_totals(cells: list[str], text_at: int) -> bool:
    """Whether this is a spreadsheet's last row: "Total", some sums, and no text."""
    label, *sums = (cell.strip() for cell in cells if cell.strip())
    text = "".join(cells[text_at : text_at + 1]).strip()
    if not _TOTALS.fullmatch(label) or any(map(str.isalpha, "".join(sums))):
        return False
    return not text or (text == label and bool(sums))


def _column_names(header: Row) -> list[str]:
    names = [str(cell).strip(_AROUND_NAME) for cell in header.cells]
    while not names[-1]:
        names.pop()
    names = [name or str(position) for position, name in enumerate(names, 1)]
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise ValueError(f"the header has {uses} columns called {name!r}; give each its own name")
    return names
