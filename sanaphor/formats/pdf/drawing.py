"""Asks PDFium which words a page draws, and where."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, c_float
from typing import Any

from sanaphor.formats.pdf.lines import Page, Rule, Word, lines_of

# PDFium gives U+0002 for a hyphen that ends a line, and then no line break.
_RUN = re.compile(r"[^\s\x00\x02\ufffe]++[\x02\ufffe]?|[\x02\ufffe]")
# A run is cut where the mark of a footnote may begin or end.
_PIECE = re.compile(r"[\d*∗†‡]++(?:,\d++)*+|[^\d*∗†‡]++")
_HYPHENS = str.maketrans("\x02\ufffe\u2010\u2011", "----")
_DEGREES = 10
_THICKEST_RULE = 3
_MOST_OBJECTS = 5_000


def drawn_page(page: Any) -> Page:
    """Return the lines of a `pypdfium2.PdfPage`, turned so that most of its words are upright."""
    by_angle: dict[int, list[Word]] = defaultdict(list)
    left, bottom, right, top = page.get_bbox()
    with closing(page.get_textpage()) as text:
        for angle, word in _words(text.raw, [(x, y) for x in (left, right) for y in (bottom, top)]):
            by_angle[angle].append(word)
    if not by_angle:
        return Page()
    upright = max(by_angle, key=lambda angle: len(by_angle[angle]))
    lines = lines_of(by_angle.pop(upright))
    turned = " ".join(line.text for words in by_angle.values() for line in lines_of(words))
    height = right - left if upright % 180 == 90 else top - bottom
    return Page(lines, height or 1, turned, [] if upright else list(_rules(page.raw, top)))


def _rules(page: Any, top: float) -> Iterator[Rule]:
    import pypdfium2.raw as pdfium

    left, low, right, high = edges = [c_float() for _ in range(4)]
    for index in range(min(pdfium.FPDFPage_CountObjects(page), _MOST_OBJECTS)):
        drawn = pdfium.FPDFPage_GetObject(page, index)
        is_path = pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_PATH
        if (
            is_path
            and pdfium.FPDFPageObj_GetBounds(drawn, *edges)
            and high.value - low.value < _THICKEST_RULE
        ):
            yield Rule(left.value, right.value, top - high.value)


def _words(text: Any, corners: list[tuple[float, float]]) -> Iterator[tuple[int, Word]]:
    import pypdfium2.raw as pdfium

    codes = (pdfium.FPDFText_GetUnicode(text, index) for index in range(pdfium.FPDFText_CountChars(text)))
    characters = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])
    matrix, box, x, y = pdfium.FS_MATRIX(), pdfium.FS_RECTF(), c_double(), c_double()
    tops: dict[int, float] = {}
    for run in _RUN.finditer(characters):
        for piece in _PIECE.finditer(characters, *run.span()):
            first, last = piece.start(), piece.end() - 1
            pdfium.FPDFText_GetMatrix(text, first, matrix)
            pdfium.FPDFText_GetCharOrigin(text, first, x, y)
            pdfium.FPDFText_GetLooseCharBox(text, last, box)
            size = abs(pdfium.FPDFText_GetFontSize(text, first)) * math.hypot(matrix.c, matrix.d)
            if not math.isfinite(size + matrix.a + matrix.b + x.value + y.value):
                raise ValueError("it is damaged: a word has no place on its page; get another copy")
            angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / _DEGREES) * _DEGREES % 360
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            if angle not in tops:
                tops[angle] = max(up * cos - across * sin for across, up in corners)
            right = max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin)
            place = x.value * cos + y.value * sin, right, tops[angle] - (y.value * cos - x.value * sin)
            yield angle, Word(_spelled(piece[0]), *place, size or 1, first > run.start())


def _spelled(piece: str) -> str:
    """Return the text with plain hyphens, and with each pair of surrogates as one character."""
    piece = piece.translate(_HYPHENS)
    return piece if piece.isascii() else piece.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
