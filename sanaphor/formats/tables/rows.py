"""A row of a table as a document: one column is the text, one may be the id, and the others go with it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sanaphor.document import Document

_MOST_COLUMNS_LISTED = 12


@dataclass(frozen=True, slots=True)
class Columns:
    """The names of the text column and the id column. Letter case and outer spaces do not count."""

    text: str = "text"
    id: str | None = None
    """By default "id", if there is one."""

    def document(self, row: Mapping[str, object], number: int) -> Document:
        """Return the document of a row. The row's number is its id if the table gives none."""
        text_column, id_column = find_column(self.text, row), find_column(self.id or "id", row)
        if text_column is None:
            raise self.missing_text_error(row)
        if id_column is None and self.id:
            raise _missing(self.id, row, "--id-column")
        text, id = row[text_column], None if id_column is None else row[id_column]
        if not isinstance(text, str | None):
            raise ValueError(f"its {text_column!r} is not a string; name another column with --text-column")
        others = {k: v for k, v in row.items() if k not in (text_column, id_column) and v not in (None, "")}
        # A data frame turns whole numbers into floats. Beside real ids, a bare number could be one of them.
        id = int(id) if isinstance(id, float) and id.is_integer() else id
        id = number if id_column is None else f"row-{number}" if id in (None, "") else id
        return Document(text or "", id=str(id), columns=others)

    def missing_text_error(self, names: Collection[str]) -> ValueError:
        return _missing(self.text, names, "--text-column")


DEFAULT_COLUMNS = Columns()


def find_column(wanted: str, names: Collection[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if name.strip().casefold() == wanted.strip().casefold()), None)


def _missing(wanted: str, names: Collection[str], option: str) -> ValueError:
    listed = ", ".join(repr(name[:30]) for name in list(names)[:_MOST_COLUMNS_LISTED])
    return ValueError(f"there is no column {wanted!r}, only {listed or 'none'}; name one with {option}")
