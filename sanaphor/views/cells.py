"""Keeps a spreadsheet from running a cell of text as a formula."""

import re

_NUMBER = r"[-+]?(?:\d[\d.,]*+|[.,]\d++)(?:[eE][-+]?\d+)?%?"
_FORMULA = re.compile(rf"(?!{_NUMBER}\Z)[-+=@\t\r]", re.ASCII)


def is_formula(cell: str) -> bool:
    """Whether the cell starts as a formula does. A number with a sign is no formula."""
    return _FORMULA.match(cell) is not None


def as_text(cell: str) -> str:
    """Return the cell for a CSV file. After an apostrophe, a formula is text."""
    return f"'{cell}" if is_formula(cell) else cell
