"""MediaWiki XML exports, read as a stream."""

import bz2
import gzip
import logging
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from sanaphor.wikipedia.titles import article_title
from sanaphor.wikipedia.unclosed_markup import check_tangles

_ARTICLE_NAMESPACE = 0
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, ParseError)
# mwxml checks little, so a page without its title or its number raises one of these.
_DAMAGE_IN_MWXML = (AssertionError, AttributeError, LookupError, TypeError, ValueError)
_REDIRECT = re.compile(r"\s*#REDIRECT\s*+:?\s*\[\[([^\]|]+)", re.IGNORECASE)
_NO_DUMP = "is not a MediaWiki XML dump; give a file such as enwiki-pages-articles.xml.bz2"
# MediaWiki itself saves no page of more than 2 MB.
_LARGEST_REVISION = 20_000_000
_DEEPEST = 64
_log = logging.getLogger(__name__)


class _Refusal(Exception):
    """Passes through mwxml without being taken for damage."""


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
        for page in _pages(_Guarded(xml)):
            if _can_be_parsed(page, name):
                yield page
    except _Refusal as refusal:
        raise ValueError(f"{name} {refusal}") from None
    except (*_DAMAGE, *_DAMAGE_IN_MWXML, MalformedXML) as error:
        raise ValueError(f"{name} is damaged or cut short ({error}); download it again") from error


def redirect_target(wikitext: str) -> str | None:
    written = _REDIRECT.match(wikitext)
    return written[1] if written else None


def _can_be_parsed(page: Page, name: str) -> bool:
    """One vandalised page must not end the run over a whole dump."""
    try:
        check_tangles(page.wikitext)
    except ValueError as error:
        _log.warning("%s: the page %r is skipped, since %s", name, page.title, error)
        return False
    return True


class _Guarded:
    """The XML parser's input. It ends before the parser can expand an entity, or fill the memory."""

    def __init__(self, xml: IO[bytes]) -> None:
        self._xml, self._tail = xml, b""
        self.since_revision = 0
        self.open_tags: list[str] = []

    def read(self, size: int) -> bytes:
        block = self._xml.read(size)
        # A declaration may straddle two blocks, and be in UTF-16.
        recent = self._tail + block.replace(b"\0", b"")
        self._tail, self.since_revision = recent[-8:], self.since_revision + len(block)
        if b"<!ENTITY" in recent:
            raise _Refusal("declares XML entities, which are never expanded; save it without them")
        if self.since_revision > _LARGEST_REVISION or len(self.open_tags) > _DEEPEST:
            size_limit = f"{_LARGEST_REVISION // 1_000_000} MB"
            raise _Refusal(
                f"has a page of over {size_limit}, or nested over {_DEEPEST} deep; remove that page"
            )
        return block


def _pages(xml: _Guarded) -> Iterator[Page]:
    import mwxml
    from mwxml.element_iterator import ElementIterator, EventPointer

    events = EventPointer.from_file(xml)
    xml.open_tags = events.tag_stack
    try:
        _, root = next(events)
    except ParseError:
        raise _Refusal(_NO_DUMP) from None
    export = ElementIterator(root, events)
    if export.tag != "mediawiki":
        raise _Refusal(_NO_DUMP)

    # mwxml's own Dump would refuse an excerpt that has no <siteinfo>.
    for page in (mwxml.Page.from_element(element) for element in export if element.tag == "page"):
        wikitext = ""
        for revision in page:
            wikitext, xml.since_revision = revision.text or "", 0
        # mwxml empties each page's element but leaves it on the root: gigabytes, over a full dump.
        root.clear()
        if page.namespace != _ARTICLE_NAMESPACE or not (title := article_title(page.title)):
            continue
        # Old exports mark a redirect in its text alone.
        if not (target := page.redirect or redirect_target(wikitext)):
            yield Page(title, wikitext)
        elif redirect := article_title(target):
            yield Page(title, wikitext, redirect)
