"""Where a NIF string lies in its text."""

import re
from bisect import bisect_left

from sanaphor.document import Span
from sanaphor.rdf.nodes import Node

_OFFSETS = re.compile(r"(?:#offset_|[#,]char=)(\d+)[_,](\d+)$")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self._text = text
        self._surrogate_pairs = [match.start() + n for n, match in enumerate(_ASTRAL.finditer(text))]

    def span(self, node: Node) -> Span:
        """Raises ValueError, naming the node, if its offsets miss the text or its `nif:anchorOf`."""
        first, last, anchor = node.text("nif:beginIndex"), node.text("nif:endIndex"), node.one("nif:anchorOf")
        stated = first.isdecimal() and last.isdecimal()
        begin, end = (int(first), int(last)) if stated else span_in_iri(node.name)
        text = self._text
        if begin <= end <= len(text) and anchor in (None, text[begin:end]):
            return begin, end
        # Tools written in Java count UTF-16 units. The anchor tells, so this is no guess.
        a, b = (unit - bisect_left(self._surrogate_pairs, unit) for unit in (begin, end))
        if a <= b <= len(text) and anchor == text[a:b]:
            return a, b
        if not begin <= end <= len(text):
            raise ValueError(f"<{node.name}> spans {begin}..{end} of a text of {len(text)} characters")
        raise ValueError(
            f"<{node.name}> says {anchor!r}, but the text at {begin}..{end} is {text[begin:end]!r}"
        )


def span_in_iri(iri: str) -> Span:
    if not (offsets := _OFFSETS.search(iri)):
        raise ValueError(f"<{iri}> has no nif:beginIndex and nif:endIndex")
    return int(offsets[1]), int(offsets[2])
