"""Reads a CSV or TSV table with a text in each row."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from sanaphor.document import Document
from sanaphor.formats.contract import Format
from sanaphor.formats.tables import mention_csv
from sanaphor.formats.tables.rows import DEFAULT_COLUMNS, Columns, find_column

_DELIMITERS = ",;\t|"
_AROUND_NAME = ' \xa0"'
_MOST_TITLE_ROWS = 20
_LONGEST_CELL = 2**31 - 1
_TOTALS = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)

_Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


def read(text: str, columns: Columns = DEFAULT_COLUMNS) -> Iterator[Document]:
    """Yield a document for each row that is not empty. Raises ValueError, with the line, for a bad row."""
    if not text.strip():
        return
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    delimiter, header_line, header = _header(text, columns)
    names = _names(header)
    text_at = names.index(find_column(columns.text, names) or "")
    padded = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    try:
        rows = list(_rows(text, delimiter, padded=padded))
    except ValueError:
        if delimiter != "\t":
            raise
        # Spreadsheets quote the cells of a TSV file. Most programs do not, so their quotes are plain text.
        rows = list(_rows(text, delimiter, quoted=False))
    body = [row for row in rows if row[0] > header_line and row[1] != header]
    if body and _is_totals(body[-1][1], text_at):
        body.pop()
    no_id = {name: "" for name in [find_column(columns.id or "id", names)] if name}
    for number, (line, cells) in enumerate(body, 1):
        if any(cell.strip() for cell in cells[len(names) :]) or len(cells) <= text_at:
            raise ValueError(
                f"line {line} has {len(cells)} cells, and the header {len(names)}; "
                f"put a text with {delimiter!r} or a line break in double quotes"
            )
        values = (cell if at == text_at else cell.strip() for at, cell in enumerate(cells))
        yield columns.document(no_id | dict(zip(names, values, strict=False)), number)


def _is_totals(cells: list[str], text_at: int) -> bool:
    """Whether this is a spreadsheet's last row: "Total", some sums, and no text."""
    label, *sums = (cell.strip() for cell in cells if cell.strip())
    text = "".join(cells[text_at : text_at + 1]).strip()
    if not _TOTALS.fullmatch(label) or any(map(str.isalpha, "".join(sums))):
        return False
    return not text or (text == label and bool(sums))


def _header(text: str, columns: Columns) -> tuple[str, int, list[str]]:
    """Return the delimiter, line and cells of the row that names the text column, below any titles."""
    tried = []
    for delimiter in _DELIMITERS:
        widest = 0
        for line, cells in islice(_rows(text, delimiter, strict=False), _MOST_TITLE_ROWS):
            names = [name for cell in cells if (name := cell.strip(_AROUND_NAME))]
            if find_column(columns.text, names) and widest < max(len(names), 2):
                return delimiter, line, cells
            tried.append(names)
            if (widest := max(widest, len(names))) > 2:
                break
    raise columns.missing_text_error(
        max((names for names in tried if "\t" not in "".join(names)), key=len, default=[])
    )


def _names(header: list[str]) -> list[str]:
    names = [cell.strip(_AROUND_NAME) for cell in header]
    while not names[-1]:
        names.pop()
    names = [name or str(position) for position, name in enumerate(names, 1)]
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise ValueError(f"the header has {uses} columns called {name!r}; give each its own name")
    return names


def _rows(
    text: str, delimiter: str, *, quoted: bool = True, padded: bool = False, strict: bool = True
) -> Iterator[_Row]:
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=padded,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f'line {line}: its quotes do not pair ({error}); write a " inside a quoted cell as ""'
        ) from None


FORMATS = [
    Format("csv", ("csv",), read, mention_csv.write, media_types=("text/csv",)),
    Format("tsv", ("tsv",), read, media_types=("text/tab-separated-values",)),
]
