"""Builds the text of a paged file piece by piece, and keeps track of its pages and paragraphs."""

import re
from itertools import pairwise

from sanaphor.document import Document

MOST_PAGES = 10_000
_MOST_CHARACTERS = 5_000_000
_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")


class PagedText:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._begins = [0]

    def add(self, gap: str, words: str, page: int) -> None:
        """Add words that stand on this page, counted from 1. `gap` parts them from the earlier text."""
        gap = gap if self._parts else ""
        self._length += len(gap)
        self._begins += [self._length] * (page - len(self._begins))
        self._parts += gap, words
        self._length += len(words)
        check_length(self._length)

    def document(self, pages: int) -> Document:
        """Return the document, with that many pages. Each line of its text is a paragraph."""
        text = "".join(self._parts)
        edges = [*self._begins, *[len(text)] * (pages + 1 - len(self._begins))]
        return Document(
            text,
            paragraphs=tuple(paragraph.span() for paragraph in _PARAGRAPH.finditer(text)),
            pages=tuple(pairwise(edges)),
        )


def check_length(characters: int) -> None:
    if characters > _MOST_CHARACTERS:
        raise ValueError(f"it has more than {_MOST_CHARACTERS:,} characters; split it")
