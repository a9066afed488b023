"""MediaWiki XML exports, read as a stream."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from sanaphor.wikipedia.titles import article_title

_ARTICLE_NAMESPACE = 0
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, ParseError)
# mwxml checks little, so a page without its title or its number raises one of these.
_DAMAGE_IN_MWXML = (AssertionError, AttributeError, TypeError, ValueError)
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]+)", re.IGNORECASE)


class _NotADump(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    wikitext: str
    redirect: str | None = None
    """The title that this page redirects to."""


def read_dump(path: Path, on_position: Callable[[int], object] | None = None) -> Iterator[Page]:
    """Yield the last revision of each page of the article namespace, from plain, bzip2, gzip or xz XML.

    `on_position` hears, after each page, how many bytes of the file have been read.
    Raises OSError if the file cannot be opened, and ValueError if it is no dump, damaged or cut short.
    """
    with path.open("rb") as file:
        start = file.peek()
        decompress = next((open_ for magic, open_ in _DECOMPRESSORS.items() if start.startswith(magic)), None)
        for page in read_pages(decompress(file) if decompress else file, str(path)):
            if on_position:
                on_position(file.tell())
            yield page


def read_pages(xml: IO[bytes], name: str) -> Iterator[Page]:
    """As `read_dump`, from a stream of plain XML that errors call `name`."""
    from mwxml.errors import MalformedXML

    try:
        yield from _pages(xml)
    except _NotADump:
        raise ValueError(
            f"{name} is not a MediaWiki XML dump; give a file such as enwiki-pages-articles.xml.bz2"
        ) from None
    except (*_DAMAGE, *_DAMAGE_IN_MWXML, MalformedXML) as error:
        raise ValueError(f"{name} is damaged or cut short ({error}); download it again") from error


def redirect_target(wikitext: str) -> str | None:
    written = _REDIRECT.match(wikitext)
    return written[1] if written else None


def _pages(xml: IO[bytes]) -> Iterator[Page]:
    import mwxml
    from mwxml.element_iterator import ElementIterator, EventPointer

    events = EventPointer.from_file(xml)
    try:
        _, root = next(events)
    except ParseError:
        raise _NotADump from None
    export = ElementIterator(root, events)
    if export.tag != "mediawiki":
        raise _NotADump

    # mwxml's own Dump would refuse an excerpt that has no <siteinfo>.
    for page in (mwxml.Page.from_element(element) for element in export if element.tag == "page"):
        wikitext = ""
        for revision in page:
            wikitext = revision.text or ""
        # mwxml empties each page's element but leaves it on the root: gigabytes, over a full dump.
        root.clear()
        if page.namespace != _ARTICLE_NAMESPACE or not (title := article_title(page.title)):
            continue
        # Old exports mark a redirect in its text alone.
        if not (target := page.redirect or redirect_target(wikitext)):
            yield Page(title, wikitext)
        elif redirect := article_title(target):
            yield Page(title, wikitext, redirect)
