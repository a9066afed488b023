"""The lines and paragraphs of a text, as the detectors of turns and letters see them."""

import re
from typing import NamedTuple

from sanaphor.document import Span

# Chat programs put marks of writing direction before their time stamps.
_LINE = re.compile(r"[^\s\u200e\u200f\ufeff][^\n\r\v\f\x85\u2028\u2029]*")
BLANK_LINE = re.compile(r"\n[ \t\r>]*+\n|\r[ \t]*+\r|\u2029")
FIRST_PERSON = re.compile(r"\b(?:I|i(?=[ '’])|[Mm]y|me)\b")


class Line(NamedTuple):
    begin: int
    end: int
    text: str

    def span_of(self, match: re.Match[str], group: str) -> Span:
        """Return where a group of a match on this line's text lies in the whole text."""
        return self.begin + match.start(group), self.begin + match.end(group)


def find_lines(text: str, begin: int, end: int) -> list[Line]:
    """Return the lines that are not blank, each with no white space at its ends."""
    found = ((line.start(), line[0].rstrip()) for line in _LINE.finditer(text, begin, end))
    return [Line(start, start + len(line), line) for start, line in found]


def stripped(text: str, begin: int, end: int) -> Span:
    part = text[begin:end].replace("\u200e", " ")
    begin += len(part) - len(part.lstrip())
    return begin, begin + len(part.strip())


def first_paragraph(text: str, span: Span) -> Span:
    blank = BLANK_LINE.search(text, *span)
    return stripped(text, span[0], blank.start()) if blank else span
