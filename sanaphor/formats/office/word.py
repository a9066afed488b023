"""Reads a Word file with its changes accepted, and without its headers, footers and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report, ignore
from sanaphor.formats.office.archive import Refusal, check_archive, naming_damage
from sanaphor.formats.paged import MOST_PAGES, PagedText

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
# Properties, deleted and moved text, the reading aids of ruby, and the second copy of a text box.
_SKIPPED = frozenset("pPr rPr sdtPr tblPr del moveFrom rt Fallback".split())
_OFF = ("0", "false", "off")
_MOST_TAGS = 4_000_000
_FULLEST_PAGE = 4_000
_WIDEST_GAP = 20
_STATED_PAGES = re.compile(rb"<Pages>(\d{1,9})<")


class _Mark(Enum):
    PARAGRAPH = "the end of a paragraph"
    TYPED_BREAK = "a page break that the writer put in"
    FRESH_PAGE = "a paragraph that begins a new page, unless it is at the top of one"
    ODD_PAGE = "a typed break that leads to the next odd page"
    EVEN_PAGE = "a typed break that leads to the next even page"
    SEEN_BREAK = "a place where Word began a new page when it last laid the text out"


_SECTION_BREAKS = {
    "continuous": (),
    "nextColumn": (),
    "oddPage": (_Mark.ODD_PAGE,),
    "evenPage": (_Mark.EVEN_PAGE,),
}
_Notes = dict[tuple[str, str | None], "Element"]


def read(content: bytes, warn: Report = ignore) -> Iterator[Document]:
    """Yield the file's one document. A note or a text box follows the paragraph to which it belongs."""
    if not content:
        return
    check_archive(content, ".docx", _MOST_TAGS)
    with naming_damage(".docx"):
        body, notes, stated_pages = _parts(content)
        pieces = list(_Walk(body, notes).pieces(body, []))
    document = _document(pieces, stated_pages)
    if body.find(f".//{_W}altChunk") is not None:
        warn("it embeds another file, whose text is left out; open it in Word and save it again")
    if not document.text and body.find(f".//{_W}drawing") is not None:
        warn("it holds pictures and no text; if they are scans, run OCR on them first")
    yield document


def _parts(content: bytes) -> tuple[Element, _Notes, int]:
    """Return the body, the footnotes and endnotes by their references, and the number of pages if stated."""
    from docx.opc.package import OpcPackage
    from docx.oxml.parser import parse_xml

    package: Any = OpcPackage.open(BytesIO(content))
    main = package.main_document_part
    body = (main.element if hasattr(main, "element") else parse_xml(main.blob)).find(f"{_W}body")
    if body is None:
        raise Refusal("it is no Word document; give it the extension of its format")
    related = {
        link.reltype.rpartition("/")[2]: link.target_part
        for link in (*main.rels.values(), *package.rels.values())
        if not link.is_external
    }
    notes = {
        (f"{kind}Reference", note.get(f"{_W}id")): note
        for kind in ("footnote", "endnote")
        if f"{kind}s" in related
        for note in parse_xml(related[f"{kind}s"].blob)
    }
    properties = related.get("extended-properties")
    pages = _STATED_PAGES.search(properties.blob) if properties else None
    return body, notes, int(pages[1]) if pages else 0


class _Walk:
    """Goes through the XML in reading order."""

    def __init__(self, body: Element, notes: _Notes) -> None:
        self._notes = notes
        # It is the next section that says how one ends.
        self._section_breaks = {
            section: _SECTION_BREAKS.get(_value(following.find(f"{_W}type")), (_Mark.TYPED_BREAK,))
            for section, following in pairwise(body.iter(f"{_W}sectPr"))
        }

    def pieces(self, parent: Element, asides: list[Element]) -> Iterator[str | _Mark]:
        """Yield the text under an element. What must wait for the paragraph's end is added to `asides`."""
        for element in parent:
            name = str(element.tag).rpartition("}")[2]
            if name == "t":
                yield (element.text or "").replace("\n", " ")
            elif name == "p":
                yield from self._paragraph(element)
            elif name == "tr":
                yield from self._row(element)
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name == "br":
                yield from ("\n", _Mark.TYPED_BREAK) if element.get(f"{_W}type") == "page" else "\n"
            elif name == "lastRenderedPageBreak":
                yield _Mark.SEEN_BREAK
            elif name == "ddList":
                chosen = int(_value(element.find(f"{_W}result")) or _value(element.find(f"{_W}default")) or 0)
                yield from map(_value, element.findall(f"{_W}listEntry")[chosen : chosen + 1])
            elif name == "txbxContent":
                asides.append(element)
            elif (name, element.get(f"{_W}id")) in self._notes:
                asides.append(self._notes.pop((name, element.get(f"{_W}id"))))
            elif name not in _SKIPPED and not _is_on(element.find(f"{_W}rPr/{_W}vanish")):
                yield from self.pieces(element, asides)

    def _paragraph(self, paragraph: Element) -> Iterator[str | _Mark]:
        asides: list[Element] = []
        if _is_on(paragraph.find(f"{_W}pPr/{_W}pageBreakBefore")):
            yield _Mark.FRESH_PAGE
        yield from self.pieces(paragraph, asides)
        yield _Mark.PARAGRAPH
        for aside in asides:
            yield from (piece for piece in self.pieces(aside, []) if piece is not _Mark.SEEN_BREAK)
        if (section := paragraph.find(f"{_W}pPr/{_W}sectPr")) is not None:
            yield from self._section_breaks.get(section, ())

    def _row(self, row: Element) -> Iterator[str | _Mark]:
        """Word notes a new page in each cell that reaches it. Only the first such cell counts."""
        has_broken = False
        for cell in row:
            pieces = list(self.pieces(cell, []))
            yield from (piece for piece in pieces if not (has_broken and piece is _Mark.SEEN_BREAK))
            has_broken |= _Mark.SEEN_BREAK in pieces


def _value(element: Element | None) -> str:
    return "" if element is None else element.get(f"{_W}val", "")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in _OFF


def _document(pieces: list[str | _Mark], stated_pages: int) -> Document:
    text, page, gap, is_at_top = PagedText(), 1, "", True
    for piece in pieces:
        if piece is _Mark.PARAGRAPH:
            gap = "\n\n"
        elif isinstance(piece, _Mark):
            # Word notes the new page after a typed break too.
            page += not (is_at_top and piece in (_Mark.SEEN_BREAK, _Mark.FRESH_PAGE))
            page += piece is (_Mark.EVEN_PAGE if page % 2 else _Mark.ODD_PAGE)
            is_at_top = piece is not _Mark.SEEN_BREAK
        elif words := piece.strip():
            before, _, after = piece.partition(words)
            text.add(gap if "\n" in gap else gap + before, words, page)
            gap, is_at_top = after, False
        else:
            gap = "\n" * min((gap + piece).count("\n"), 2) or (gap + piece)[:_WIDEST_GAP]
    document = text.document(page)
    # Other programs than Word do not note where the pages end, and then the typed breaks may not be all.
    is_full = any(end - begin > _FULLEST_PAGE for begin, end in document.pages)
    is_unsure = _Mark.SEEN_BREAK not in pieces and (is_full or stated_pages > page)
    return replace(document, pages=()) if is_unsure or page > MOST_PAGES else document


_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMATS = [Format("docx", ("docx", "docm", "dotx"), read, media_types=(_MEDIA_TYPE,), content="bytes")]
