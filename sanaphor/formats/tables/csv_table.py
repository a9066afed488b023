"""Reads a CSV or TSV table with a text in each row."""

import csv
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report
from sanaphor.formats.tables import mention_csv
from sanaphor.formats.tables.grid import MOST_TITLE_ROWS, Row, find_header, names_in, row_documents
from sanaphor.formats.tables.rows import DEFAULT_COLUMNS, Columns

_DELIMITERS = ",;\t|"
_LONGEST_CELL = 2**31 - 1


def read(
    text: str, columns: Columns = DEFAULT_COLUMNS, leave_out: Report | None = None
) -> Iterator[Document]:
    """Yield a document for each row that is not empty. Raises ValueError, with the line, for a bad table."""
    if not text.strip():
        return
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    delimiter, header = _header(text, columns)
    padded = len(header.cells) > 1 and all(name.startswith(" ") for name in header.cells[1:])
    try:
        rows = list(_rows(text, delimiter, padded=padded))
        is_quoted = delimiter != "\t" or not any(_holds_rows(row, len(header.cells)) for row in rows)
    except ValueError:
        if delimiter != "\t":
            raise
        is_quoted = False
    # Spreadsheets quote the cells of a TSV file. Most programs do not, so their quotes are plain text.
    rows = rows if is_quoted else list(_rows(text, delimiter, quoted=False))
    advice = f"put a text with {delimiter!r} or a line break in double quotes"
    yield from row_documents(header, rows, columns, leave_out, advice)


def _holds_rows(row: Row, width: int) -> bool:
    """Whether quotes have joined lines of a TSV file that each have all their cells, and so are rows."""
    lines = [line for line in "\t".join(row.cells).splitlines() if line]
    return width > 1 and len(lines) > 1 and all(line.count("\t") >= width - 1 for line in lines)


def _header(text: str, columns: Columns) -> tuple[str, Row]:
    """Return the delimiter, and the row that names the text column."""
    tried = []
    for delimiter in _DELIMITERS:
        top = list(islice(_rows(text, delimiter, strict=False), MOST_TITLE_ROWS))
        header, seen = find_header(top, columns)
        if header:
            return delimiter, header
        tried += [names for row in seen if "\t" not in "".join(names := names_in(row))]
    raise columns.missing_text_error(max(tried, key=len, default=[]))


def _rows(
    text: str, delimiter: str, *, quoted: bool = True, padded: bool = False, strict: bool = True
) -> Iterator[Row]:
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
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f'line {line}: its quotes do not pair ({error}); write a " inside a quoted cell as ""'
        ) from None


FORMATS = [
    Format("csv", ("csv",), read, mention_csv.write, media_types=("text/csv",)),
    Format("tsv", ("tsv",), read, media_types=("text/tab-separated-values",)),
]
