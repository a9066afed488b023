"""Removes what is printed around the prose: headers, footers, and the numbers of pages and lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from sanaphor.formats.pdf.lines import Line, Page, usual_size

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:page )?(?:#(?: ?(?:of|/) ?#)?|[ivx]{1,6})[-–—\]). ]*")
_MARGIN = 0.2
"""The share of a page's height, at the top and at the bottom, in which a header or footer can stand."""
_MOST_ROWS = 5
_LEAST_NUMBERED_LINES = 5

_Places = dict[str, list[tuple[int, float]]]
"""For the pattern of a line, each page and height at which it stands."""


class _Outer(NamedTuple):
    """A line near the top or the bottom of a page."""

    line: Line
    is_apart: bool
    """Whether a gap parts it from the next line inwards."""
    may_skip: bool
    """Whether furniture may lie further in, even if this line is none."""


def remove_furniture(pages: list[Page]) -> None:
    for page in pages:
        page.lines = _without_line_numbers(page.lines)
    turned = Counter(_pattern(page.turned) for page in pages)
    edges = [(n, list(_edge(page, at_top))) for n, page in enumerate(pages, 1) for at_top in (True, False)]
    places: _Places = defaultdict(list)
    for number, edge in edges:
        for outer in edge:
            places[_pattern(outer.line.text)].append((number, outer.line.y))
    dropped = {line for number, edge in edges for line in _furniture(edge, number, places, len(pages))}
    # Pages that are all alike have no headers: that is their text.
    if any(line not in dropped for page in pages for line in page.lines):
        for page in pages:
            page.lines = [line for line in page.lines if line not in dropped]
            page.turned = page.turned if turned[_pattern(page.turned)] == 1 else ""


def _furniture(edge: list[_Outer], number: int, places: _Places, pages: int) -> Iterator[Line]:
    pending = []
    for line, is_apart, may_skip in edge:
        repeats = _repeats(line, places[_pattern(line.text)])
        is_number = _PAGE_NUMBER.fullmatch(_pattern(line.text))
        if is_number or repeats > 1 or (number > 1 and is_apart and _has_number(line, number)):
            pending.append(line)
        elif not may_skip:
            return
        # A line of the prose may recur too, as "A. Yes." does, but not set apart or on most pages.
        if is_apart or repeats > max(2, pages / 2):
            yield from pending


def _pattern(text: str) -> str:
    return re.sub(r"\d+", "#", text.lower())


def _repeats(line: Line, places: list[tuple[int, float]]) -> int:
    """Return on how many pages the line stands at this height. A sample does for a long book."""
    step = 1 + len(places) // 100
    return step * len({number for number, y in places[::step] if abs(y - line.y) < line.size})


def _has_number(line: Line, number: int) -> bool:
    """Whether the page's number stands by itself at one end of the line."""
    words = line.words
    ends = [(words[0], words[0], words[1]), (words[-1], words[-2], words[-1])] if len(words) > 1 else []
    return any(end.text == str(number) and b.left - a.right > 1.5 * line.size for end, a, b in ends)


def _edge(page: Page, at_top: bool) -> Iterator[_Outer]:
    """Yield the outermost lines, from the edge inwards."""
    lines = sorted(page.lines, key=lambda line: line.y, reverse=not at_top)
    steps = [step for a, b in pairwise(lines) if (step := abs(b.y - a.y)) > 0.6 * a.size]
    size = usual_size(lines)
    pitch = median(steps) if len(steps) > 2 else 0
    for line, following in zip(lines[:_MOST_ROWS], [*lines[1 : _MOST_ROWS + 1], None], strict=False):
        depth = (line.y if at_top else page.height - line.y) / page.height
        is_outermost = depth < _MARGIN / 3
        # "Chapter 2" recurs too, but in larger type.
        if depth > _MARGIN or (line.size > 1.15 * size and not is_outermost):
            return
        gap = abs(following.y - line.y) if following else page.height
        yield _Outer(
            line, is_outermost or gap > max(1.2 * pitch, 1.6 * line.size), is_outermost or gap < line.size / 2
        )


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    columns: list[list[Line]] = []
    for line in sorted(filter(_starts_with_number, lines), key=lambda line: line.words[0].right):
        if not columns or line.words[0].right - columns[-1][0].words[0].right > line.words[0].size:
            columns.append([])
        columns[-1].append(line)
    numbered = {line for column in columns if _counts_lines(column, lines) for line in column}
    kept = (Line(line.words[1:]) if line in numbered else line for line in lines)
    return [line for line in kept if line.words]


def _counts_lines(column: list[Line], lines: list[Line]) -> bool:
    """Whether the numbers that open these lines rise in even steps, and other text keeps clear of them."""
    if len(column) < _LEAST_NUMBERED_LINES:
        return False
    numbers = [int(line.words[0].text) for line in sorted(column, key=lambda line: line.y)]
    steps = Counter(b - a for a, b in pairwise(numbers))
    mark, own = column[0].words[0], set(column)
    crossing = sum(line.left < mark.right and mark.left < line.right for line in lines if line not in own)
    return max(steps[1], steps[5], steps[10]) >= max(_LEAST_NUMBERED_LINES - 1, 0.7 * len(column), crossing)


def _starts_with_number(line: Line) -> bool:
    first, *others = line.words[:2]
    return first.text.isdecimal() and len(first.text) < 6 and not (others and others[0].is_attached)
