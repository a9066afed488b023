"""Joins the lines of a PDF into paragraphs, across columns and pages."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sanaphor.document import Document
from sanaphor.formats.paged import PagedText
from sanaphor.formats.pdf.blocks import Block
from sanaphor.formats.pdf.hyphens import Hyphens
from sanaphor.formats.pdf.lines import Line, Page, usual_size
from sanaphor.formats.pdf.notes import blocks_and_notes

_SENTENCE_END = re.compile(r"[.!?:;][\"”’')\]]*$")
_BULLET = re.compile(r"[•◦▪●■\uf0b7\uf0a7]")
_ITEM = re.compile(r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|[-–*]|[QA][.:]) ")
_LABEL = re.compile(r"(?:[A-Z][\w.'’-]* ){0,3}[A-Z][\w.'’-]*: ")
_BROKEN = re.compile(r"\w[-\xad]$|\w[–—/]$")
_RUNS_ON = re.compile(r"[a-z][^\s@/:]*+(?:\s|$)")
_NARROWEST_PAGE, _NARROWEST_COLUMN = 34, 18
"""In multiples of the type's size."""
_NEIGHBOURS = 3
_WRAP, _LINE, _PARAGRAPH = " ", "\n", "\n\n"


class _Placed(NamedTuple):
    """A line, and what its layout says about the lines before and after it."""

    text: str
    page: int
    size: float = 0
    step: str = ""
    """What the space above it stands for: `_LINE` or `_PARAGRAPH`, or "" at the top of a column."""
    is_indented: bool = False
    room: float = float("inf")
    """How much of its width is unused."""
    first_word: float = 0


_Paragraph = list[tuple[str, _Placed]]
"""Lines, each with the gap that comes before it."""


def prose_of(pages: list[Page]) -> Document:
    """Return the text. Footnotes and stamps are moved so that they interrupt no sentence."""
    body_size = usual_size(line for page in pages for line in page.lines)
    paragraphs: list[_Paragraph] = []
    waiting: list[_Paragraph] = []
    for number, page in enumerate(pages, 1):
        for is_aside, lines in _runs(page, number, body_size):
            if is_aside:
                waiting += _paragraphs(lines)
                continue
            new = _paragraphs(lines)
            if paragraphs and _is_wrapped(paragraphs[-1][-1][1], lines[0]):
                unfinished = paragraphs.pop()
                unfinished += (_WRAP, lines[0]), *new.pop(0)[1:]
                # An aside stays on its own page if it can stand before the paragraph that it interrupts.
                if waiting and unfinished[0][1].page == waiting[0][0][1].page:
                    paragraphs, waiting = paragraphs + waiting, []
                paragraphs.append(unfinished)
            if new:
                paragraphs += waiting + new
                waiting = []
    return _document(paragraphs + waiting, len(pages))


def _runs(page: Page, number: int, body_size: float) -> Iterator[tuple[bool, list[_Placed]]]:
    """Yield the lines of each block, and whether it stands aside from the prose, as footnotes do."""
    body, notes = blocks_and_notes(page, body_size)
    margin = max((block.right for block in (*body, *notes)), default=0)
    last = None
    for index, block in enumerate((*body, *notes)):
        first, *others = _placed(block, number, margin)
        is_below = last is not None and block.top > last.bottom
        yield index >= len(body), [first._replace(step=_PARAGRAPH * is_below), *others]
        last = block
    if page.turned:
        yield True, [_Placed(page.turned, number)]


def _placed(block: Block, page: int, margin: float) -> Iterator[_Placed]:
    lines = block.lines
    steps = [0, *(b.y - a.y for a, b in pairwise(lines))]
    for index, line in enumerate(lines):
        near = slice(max(index - _NEIGHBOURS, 0), index + _NEIGHBOURS + 1)
        usual_step = min(filter(None, steps[max(index - 1, 0) : index + 2]), default=0)
        is_spaced = steps[index] > 1.2 * usual_step
        # The longest line of an address or a signature is not full, as that of a narrow column is.
        is_prose = any(_RUNS_ON.match(other.text) and len(other.words) > 1 for other in lines[near])
        least = max(_NARROWEST_PAGE * line.size, line.left + _NARROWEST_COLUMN * line.size)
        right = max(other.right for other in lines[near]) if is_prose else max(margin, least)
        above = lines[index - 1].left if index else min(other.left for other in lines[:2])
        yield _Placed(
            line.text,
            page,
            line.size,
            (_PARAGRAPH if is_spaced else _LINE) if index else "",
            line.left > above + 0.7 * line.size,
            right - line.right,
            _first_word_width(line),
        )


def _first_word_width(line: Line) -> float:
    """Return the room that the line's first word needs, with a space and a little to spare."""
    end = next((a.right for a, b in pairwise(line.words) if not b.is_attached), line.right)
    return end - line.left + line.size


def _paragraphs(lines: list[_Placed]) -> list[_Paragraph]:
    paragraphs = [[(_PARAGRAPH, lines[0])]]
    for last, line in pairwise(lines):
        if _is_wrapped(last, line):
            paragraphs[-1].append((_WRAP, line))
        else:
            paragraphs.append([(_PARAGRAPH if line.is_indented else line.step, line)])
    return paragraphs


def _is_wrapped(last: _Placed, line: _Placed) -> bool:
    """Whether `line` goes on with the paragraph of `last`."""
    if abs(line.size - last.size) > 0.08 * last.size or _BULLET.match(line.text):
        return False
    is_full, has_ended = last.room < line.first_word, _SENTENCE_END.search(last.text)
    if _ITEM.match(line.text) and (has_ended or not is_full or line.step == _PARAGRAPH):
        return False
    if not has_ended and (_RUNS_ON.match(line.text) or _BROKEN.search(last.text)):
        return True
    if _LABEL.match(line.text) and (has_ended or _LABEL.match(last.text)):
        return False
    if "\n" in last.text or (last.text.isupper() and not line.text.isupper()):
        return False
    return is_full and line.step != _PARAGRAPH and not (has_ended and line.is_indented)


def _document(paragraphs: list[_Paragraph], pages: int) -> Document:
    lines = [entry for paragraph in paragraphs for entry in paragraph]
    hyphens, text, is_joined = Hyphens(line.text for _, line in lines), PagedText(), False
    for (gap, line), (next_gap, following) in zip(lines, [*lines[1:], ("", _Placed("", 0))], strict=False):
        words = line.text
        is_broken = next_gap == _WRAP and _BROKEN.search(words) is not None
        if is_broken and hyphens.only_breaks(words, following.text):
            words = words[:-1]
        text.add("" if is_joined else gap, words.replace("\xad", ""), line.page)
        is_joined = is_broken
    return text.document(pages)
