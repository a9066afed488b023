"""Refuses a PDF that is cut short or that unpacks to too much, before PDFium opens it."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

_STREAM = re.compile(rb">>\s{0,9}stream\r?\n")
_NEVER_UNPACKED = re.compile(rb"/Subtype\s*/Image|/Type\s*/EmbeddedFile")
_LARGEST_STREAM = 30_000_000
_FREE_BYTES = 100_000_000
_MOST_GROWTH = 20
_MOST_FILTERS = 4
_BLOCK = 1 << 14


def check_pdf(content: bytes) -> None:
    if b"%PDF-" not in content[:1024]:
        raise ValueError("it is no PDF; give it the extension of its format")
    # PDFium would show the pages that it still finds.
    if content.rfind(b"%%EOF") <= content.rfind(b"endobj"):
        raise ValueError("it is cut short; get another copy")
    total = start = 0
    for stream in _STREAM.finditer(content):
        header, start = content[start : stream.start()].rpartition(b"endobj")[2], stream.end()
        if _NEVER_UNPACKED.search(header):
            continue
        size = _unpacked_size(memoryview(content)[start:], header.count(b"/Fl"))
        total += size
        if size > _LARGEST_STREAM or total > _FREE_BYTES + _MOST_GROWTH * len(content):
            raise ValueError(
                f"a part of it unpacks to more than {_LARGEST_STREAM // 10**6} MB, or all of them to "
                f"{_MOST_GROWTH} times its size; split it, or print it to a new PDF"
            )


def _unpacked_size(stream: memoryview, filters: int) -> int:
    blocks: Iterable[bytes | memoryview] = (stream[at : at + _BLOCK] for at in range(0, len(stream), _BLOCK))
    for _ in range(min(filters, _MOST_FILTERS)):
        blocks = _inflated(blocks)
    size = 0
    # A stream in another encoding, or an encrypted one, cannot be measured.
    with suppress(zlib.error):
        for block in blocks if filters else ():
            if (size := size + len(block)) > _LARGEST_STREAM:
                break
    return size


def _inflated(blocks: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for block in blocks:
        while block and not inflater.eof:
            yield inflater.decompress(block, 64 * _BLOCK)
            block = inflater.unconsumed_tail
        if inflater.eof:
            return
