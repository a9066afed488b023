"""Takes the markup out of a text before it is annotated, and moves the results back to the file's offsets."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import accumulate
from typing import Any

from sanaphor.correction import Place
from sanaphor.document import Document, Span

REFERENCE = re.compile(r"&#?\w{1,32};")
"""A character reference. Where a span of markup is just one of these, it stands for its character."""

_Move = Callable[[int, int], Span]


def annotated_without_markup(annotate: Callable[[Document], Document], document: Document) -> Document:
    """Annotate the text that is left without `document.markup`. The result has the whole text again."""
    if not document.markup:
        return annotate(document)
    begins, ends, pieces = zip(*_prose(document.text, document.markup), strict=True)
    places = [0, *accumulate(map(len, pieces))]

    def inward(offset: int) -> int:
        part = bisect_right(begins, offset) - 1
        return int(min(places[part] + offset - begins[part], places[part + 1]))

    def outward(begin: int, end: int) -> Span:
        # A span takes in none of the markup at its edges.
        first, last = min(bisect_right(places, begin), len(pieces)) - 1, max(bisect_left(places, end) - 1, 0)
        start = begins[first] + begin - places[first]
        stop = ends[last] if end == places[last + 1] else begins[last] + end - places[last]
        return start, max(start, stop)

    prose = "".join(pieces)
    plain = _moved(
        replace(document, markup=()), lambda begin, end: (inward(begin), inward(end)), document.text, prose
    )
    result: Document = _moved(annotate(replace(plain, text=prose)), outward, prose, document.text)
    given = {name: getattr(document, name) for name in ("text", "markup", "paragraphs", "corrections")}
    return replace(result, **given)


def _prose(text: str, markup: tuple[Span, ...]) -> Iterator[tuple[int, int, str]]:
    """Yield each piece of prose, after its offsets in the text."""
    position = 0
    for begin, end in sorted(markup):
        yield position, max(position, begin), text[position:begin]
        if position <= begin and REFERENCE.fullmatch(text, begin, end):
            yield begin, end, html.unescape(text[begin:end])
        position = max(position, end)
    yield position, len(text), text[position:]


def _moved(value: Any, move: _Move, source: str, text: str) -> Any:
    """Return the value with its spans moved from `source` into `text`. Any pair of integers is a span."""
    if isinstance(value, tuple):
        is_span = len(value) == 2 and type(value[0]) is int and type(value[1]) is int
        return move(*value) if is_span else tuple(_moved(part, move, source, text) for part in value)
    if isinstance(value, Place):
        # A correction that no longer fits its text stays as it is, and so is still noticed.
        span = value.span_in(source)
        return Place.of(text, move(*span), value.document) if span else value
    if not (names := _field_names(value.__class__)):
        return value
    changes = {name: _moved(getattr(value, name), move, source, text) for name in names}
    if "begin" in names:
        changes["begin"], changes["end"] = move(value.begin, value.end)
        if "text" in names:
            changes["text"] = text[changes["begin"] : changes["end"]]
    return replace(value, **changes)


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)] if is_dataclass(kind) else []
