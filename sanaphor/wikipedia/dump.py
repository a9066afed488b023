"""MediaWiki XML exports, read as a stream."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from xml.etree.ElementTree import ParseError

from sanaphor.compression import DAMAGE, decompressing
from sanaphor.document import Document
from sanaphor.safe_xml import EntityError, EntityGuard
from sanaphor.wikipedia.prose import NoArticle, prose_of
from sanaphor.wikipedia.titles import article_title
from sanaphor.wikipedia.unclosed_markup import check_markup

_ARTICLE_NAMESPACE = 0
# mwxml checks little, so a page without its title or its number raises one of these.
_DAMAGE_IN_MWXML = (AssertionError, AttributeError, LookupError, TypeError, ValueError)
_REDIRECT = re.compile(r"\s*#REDIRECT\s*+:?\s*\[\[([^\]|]+)", re.IGNORECASE)
_NO_DUMP = "is not a MediaWiki XML dump; give a file such as enwiki-pages-articles.xml.bz2"
# MediaWiki itself saves no page of more than 2 MB.
_LARGEST_REVISION = 20_000_000
_DEEPEST = 64
_log = logging.getLogger(__name__)


class _Refusal(Exception):
    """The dump is not damaged, but we refuse to read it."""


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    wikitext: str
    redirect: str | None = None
    """The title that this page redirects to."""

    def parse(self) -> Document | None:
        """Return the article's prose, or None if the page turns out not to be an article."""
        from sanaphor.wikipedia.wikitext import parse_article

        try:
            return prose_of(parse_article(self.title, self.wikitext))
        except NoArticle:
            return None


def read_dump(path: Path, on_position: Callable[[int], object] | None = None) -> Iterator[Page]:
    """Yield the last revision of each page of the article namespace, from plain, bzip2, gzip or xz XML.

    After each page, `on_position` is called with the number of bytes that have been read from the file.
    Raises OSError if the file cannot be opened, and ValueError if it is no dump, damaged or cut short.
    """
    with path.open("rb") as file:
        for page in read_pages(decompressing(file) or file, str(path)):
            if on_position:
                on_position(file.tell())
            yield page


def read_pages(
    xml: BufferedIOBase, name: str, leave_out: Callable[[str], object] = _log.warning
) -> Iterator[Page]:
    """Yield the pages of a stream of plain XML, as `read_dump` does. Error messages call it `name`.

    `leave_out` is told of each page whose markup is too tangled to be parsed.
    """
    from mwxml.errors import MalformedXML

    try:
        for page in _pages(_LimitedInput(xml)):
            if _can_be_parsed(page, name, leave_out):
                yield page
    except (_Refusal, EntityError) as refusal:
        raise ValueError(f"{name} {refusal}") from None
    except (*DAMAGE, *_DAMAGE_IN_MWXML, ParseError, MalformedXML) as error:
        raise ValueError(f"{name} is damaged or cut short ({error}); download it again") from error


def redirect_target(wikitext: str) -> str | None:
    written = _REDIRECT.match(wikitext)
    return written[1] if written else None


def _can_be_parsed(page: Page, name: str, leave_out: Callable[[str], object]) -> bool:
    """Check the markup, and raise nothing if it is bad: one vandalised page must not stop a whole dump."""
    try:
        check_markup(page.wikitext)
    except ValueError as error:
        leave_out(f"{name}: the page {page.title!r} is skipped, since {error}")
        return False
    return True


class _LimitedInput:
    """The XML parser's input, which raises an error before the parser can expand an entity or fill memory."""

    def __init__(self, xml: BufferedIOBase) -> None:
        self._xml, self._entities = xml, EntityGuard()
        self.since_revision = 0
        self.open_tags: list[str] = []

    def read(self, size: int) -> bytes:
        block = self._xml.read(size)
        self._entities.check(block)
        self.since_revision += len(block)
        if self.since_revision > _LARGEST_REVISION or len(self.open_tags) > _DEEPEST:
            size_limit = f"{_LARGEST_REVISION // 1_000_000} MB"
            raise _Refusal(
                f"has a page of over {size_limit}, or nested over {_DEEPEST} deep; remove that page"
            )
        return block


def _pages(xml: _LimitedInput) -> Iterator[Page]:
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
