"""Find where a NIF string lies in its text."""

import re
from bisect import bisect_left

from sanaphor.document import Span
from sanaphor.rdf.reading.nodes import Node
from sanaphor.rdf.spans import mismatch

_OFFSETS = re.compile(r"(?:#offset_|#cluster_|[#,]char=)(\d{1,18})[_,](\d{1,18})$")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self._text = text
        self._surrogate_pairs = [match.start() + n for n, match in enumerate(_ASTRAL.finditer(text))]

    def span(self, node: Node) -> Span:
        """Return the node's offsets. Raises ValueError if they miss the text or its `nif:anchorOf`."""
        text, value = self._text, node.value_of.get
        first, last, anchor = value("nif:beginIndex"), value("nif:endIndex"), value("nif:anchorOf")
        try:
            begin, end = int(first or ""), int(last or "")
        except ValueError:
            begin, end = span_in_iri(node.name)
        is_inside = 0 <= begin <= end <= len(text)
        if is_inside and (anchor is None or anchor == text[begin:end]):
            return begin, end
        # Tools written in Java count UTF-16 units. That reading is accepted only if the anchor confirms it.
        a, b = (unit - bisect_left(self._surrogate_pairs, unit) for unit in (begin, end))
        if 0 <= a <= b <= len(text) and anchor == text[a:b]:
            return a, b
        if not is_inside:
            raise ValueError(f"<{node.name}> spans {begin}..{end} of a text of {len(text)} characters")
        raise ValueError(f"<{node.name}> {mismatch(anchor or '', f'{begin}..{end}', text[begin:end])}")


def span_in_iri(iri: str) -> Span:
    if not (offsets := _OFFSETS.search(iri)):
        raise ValueError(f"<{iri}> has no whole numbers for nif:beginIndex and nif:endIndex")
    return int(offsets[1]), int(offsets[2])
