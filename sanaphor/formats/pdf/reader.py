"""Reads a PDF as one document of prose, and names the pages that have no text to read."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import Any

from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report, ignore, start_of_bare_file
from sanaphor.formats.paged import MOST_PAGES, check_length
from sanaphor.formats.pdf.drawing import drawn_page
from sanaphor.formats.pdf.furniture import remove_furniture
from sanaphor.formats.pdf.lines import Page
from sanaphor.formats.pdf.prose import prose_of
from sanaphor.formats.pdf.streams import check_pdf

# PDFium must never be called from two threads at once, even for two files.
_PDFIUM = Lock()
_MOST_STAMPED_CHARACTERS = 300
"""A court or a fax stamps a line or two of real text on a scan."""
_NO_LETTER = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def read(content: bytes, warn: Report = ignore) -> Iterator[Document]:
    """Yield the file's one document. Raises ValueError if it is locked, damaged or too large."""
    if not content:
        return
    check_pdf(content)
    with _PDFIUM:
        pages, unreadable = _pages(content)
    if unreadable:
        which = f"page {unreadable[0]} is" if len(unreadable) == 1 else f"pages {_ranges(unreadable)} are"
        warn(f"{which} scanned, with no text to read; run OCR on the file first, as with ocrmypdf --redo-ocr")
    remove_furniture(pages)
    yield prose_of(pages)


def _pages(content: bytes) -> tuple[list[Page], list[int]]:
    """Return the pages, and the numbers of those whose words are only a picture."""
    import pypdfium2

    pages, unreadable, length = [], [], 0
    try:
        with closing(pypdfium2.PdfDocument(content)) as file:
            if len(file) > MOST_PAGES:
                raise ValueError(f"it has {len(file):,} pages, and the limit is {MOST_PAGES:,}; split it")
            for index in range(len(file)):
                with closing(_with_filled_fields(file, index)) as source:
                    page = drawn_page(source)
                    text = "".join(word.text for line in page.lines for word in line.words)
                    # A font may lack the table that says which letters it draws.
                    is_garbled = len(_NO_LETTER.findall(text)) > len(text) / 4
                    if is_garbled or _is_picture(source, text):
                        unreadable.append(index + 1)
                pages.append(Page() if is_garbled else page)
                check_length(length := length + len(text))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise ValueError("it is locked with a password; save a copy without one") from None
        raise ValueError(f"it is damaged ({str(error).rstrip('.')}); get another copy") from None
    return pages, unreadable


def _with_filled_fields(file: Any, index: int) -> Any:
    """Load a page. What was typed into a form is no text of the page until the page is flattened."""
    import pypdfium2.raw as pdfium

    if file.get_formtype() != pdfium.FORMTYPE_NONE:
        with closing(file[index]) as page:
            pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
    return file[index]


def _is_picture(page: Any, text: str) -> bool:
    import pypdfium2.raw as pdfium

    if len(text) > _MOST_STAMPED_CHARACTERS:
        return False
    if not text:
        # A blank page may have a white background and a frame. Letters that were turned to curves are many.
        objects = [each.type for each in page.get_objects()]
        return pdfium.FPDF_PAGEOBJ_IMAGE in objects or len(objects) > 10
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    width, height = page.get_size()
    return bool(sum((right - left) * (top - low) for left, low, right, top in bounds) > width * height / 2)


def _ranges(numbers: list[int]) -> str:
    """Return "1-3, 7" for those four numbers."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def is_pdf(path: Path) -> bool:
    return start_of_bare_file(path).startswith(b"%PDF-")


FORMATS = [
    Format("pdf", ("pdf",), read, media_types=("application/pdf",), content="bytes", recognizes=is_pdf)
]
