"""Groups a page's lines into blocks, and puts those in reading order.

Most programs draw a page in the order in which it is read. That order stays wherever the layout allows it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from sanaphor.formats.pdf.lines import Line

# Sorting takes quadratic time. A page with more blocks is a map or a chart.
_MOST_SORTED = 150
_LEAST_COLUMN_LINES = 3
_LEAST_COLUMN_WORDS = 4
_MOST_COLUMNS = 6


@dataclass(frozen=True, eq=False)
class Block:
    """Lines of one size, each below the last."""

    lines: list[Line]

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].y

    @property
    def bottom(self) -> float:
        return self.lines[-1].y


def blocks_in_order(lines: list[Line]) -> list[Block]:
    groups: list[list[Line]] = []
    for line in _by_columns(lines, _MOST_COLUMNS):
        if groups and _is_below(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    blocks = list(map(Block, groups))
    return list(_sorted(blocks)) if len(blocks) <= _MOST_SORTED else blocks


def _is_below(last: Line, line: Line) -> bool:
    is_same_size = abs(line.size - last.size) < 0.08 * last.size
    overlaps = line.left < last.right + 4 * line.size and last.left < line.right + 4 * line.size
    return is_same_size and overlaps and 0.5 * line.size < line.y - last.y < 3.2 * line.size


def _sorted(blocks: list[Block]) -> Iterator[Block]:
    """Yield next, each time, the first block that no other must precede."""
    waiting = {b: {a for a in blocks if _precedes(a, b)} for b in blocks}
    while waiting:
        first = min(waiting, key=lambda block: bool(waiting[block]))
        del waiting[first]
        for earlier in waiting.values():
            earlier.discard(first)
        yield first


def _precedes(a: Block, b: Block) -> bool:
    if a.left < b.right and b.left < a.right:
        return a.bottom < b.top
    are_columns = min(len(a.lines), len(b.lines)) >= _LEAST_COLUMN_LINES
    return are_columns and a.right <= b.left and a.top < b.bottom and b.top < a.bottom


def _by_columns(lines: list[Line], most: int) -> Iterator[Line]:
    """Yield the lines, with columns of prose that were drawn row by row taken apart."""
    start = 0
    while start < len(lines):
        gutter = _first_gap(lines[start]) if most else None
        rows = _parted(lines, start, gutter) if gutter else []
        whole = [row for row in rows if all(row)]
        if len(whole) >= _LEAST_COLUMN_LINES and all(map(_is_prose, zip(*whole, strict=True))):
            yield from (left for left, _ in rows if left)
            yield from _by_columns([right for _, right in rows if right], most - 1)
        else:
            rows = rows if len(whole) >= _LEAST_COLUMN_LINES else []
            yield from lines[start : start + (len(rows) or 1)]
        start += len(rows) or 1


def _first_gap(line: Line) -> float | None:
    """Return a place just left of the first word that stands far from the one before."""
    gaps = (b.left - 0.3 * line.size for a, b in pairwise(line.words) if b.left - a.right > 0.9 * line.size)
    return next(gaps, None)


def _parted(lines: list[Line], start: int, gutter: float) -> list[tuple[Line | None, Line | None]]:
    """Cut the lines at the gutter, from `start` up to the first that runs across it."""
    rows = []
    for index in range(start, len(lines)):
        line = lines[index]
        left = [word for word in line.words if word.left < gutter - 3 * line.size or word.right < gutter]
        right = line.words[len(left) :]
        if left and (left[-1].right > gutter or (right and right[0].left - left[-1].right < 0.7 * line.size)):
            break
        rows.append((Line(left) if left else None, Line(right) if right else None))
    return rows


def _is_prose(column: tuple[Line | None, ...]) -> bool:
    """Whether the lines are long and run on into each other, unlike the cells of a table."""
    lines = [line for line in column if line]
    running_on = sum(line.text[0].islower() for line in lines)
    return median(len(line.words) for line in lines) >= _LEAST_COLUMN_WORDS and 4 * running_on >= len(lines)
