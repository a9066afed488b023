"""Reads a web page: the text of its main content, its title, and its links to Wikipedia.

A page of the English Wikipedia, such as Parsoid gives, is read as that article.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from rdflib import URIRef

from sanaphor.document import Document, Hyperlink
from sanaphor.formats.contract import Format
from sanaphor.views import html
from sanaphor.wikipedia.article import Article, Link, Section
from sanaphor.wikipedia.prose import NoArticle, prose_of
from sanaphor.wikipedia.titles import article_title, dbpedia_iri, page_in_address

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_SKIPPED_TAGS = frozenset(
    """aside audio button canvas dialog footer iframe math nav noscript object rt script select style svg
    template textarea title video""".split()
)
_SKIPPED_ROLES = frozenset("banner complementary contentinfo navigation search".split())
# Other sites use these names for their prose and for the frame around it.
_WIKI_FURNITURE = frozenset(
    """ambox catlinks hatnote infobox metadata mw-editsection mw-ref navbox noprint printfooter refbegin
    reference references reflist sidebar toc vector-dropdown""".split()
)
# The mark of a footnote, and the "¶" after a heading.
_MARKS = frozenset((("sup", "reference"), ("a", "footnote-reference"), ("a", "headerlink")))
_NOT_PROSE_TAGS = frozenset("figure figcaption h1 pre table".split())
_NOT_PROSE_CLASSES = frozenset("IPA gallery geo-default mw-empty-elt mwe-math-element thumb".split())
_LEVELS = {f"h{level}": level for level in range(2, 7)}
_BLOCKS = frozenset(
    """address article blockquote caption center dd details div dl dt fieldset figcaption figure form h1 h2 h3
    h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul""".split()
)
_LONGEST_BASE = 1_000
# A browser reads on after these, and the parser would not.
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
# The parser compares each attribute of a tag with all the others.
_CROWDED_TAG = re.compile(r"""<\w++(?:\s++[^\s<>=]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+)){1000}""")
_DECLARATION = re.compile(rb"""<(?:meta|\?xml)\b[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w:.-]+)""", re.I)
_LAST_DECLARATION = 8_192
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(text: str, article: str | None = None) -> Iterator[Document]:
    """Yield the page as one document, with a blank line between its blocks. Nothing is fetched.

    With the title of an `article`, the page is taken for that article of Wikipedia.
    """
    if (root := _parsed(text)) is None:
        yield Document("")
        return
    article = _article_title(root) or article
    page = _TextBuilder(_base(root))
    is_wiki = bool(article) or _is_wiki(root)
    _walk(
        _content(root),
        page,
        lambda e: (is_wiki and _is_wiki_furniture(e)) or bool(article and _is_not_prose(e)),
    )
    if article:
        yield prose_of(page.article(article))
        return
    title = " ".join((root.findtext("head/title") or "").split())
    links = tuple(Hyperlink(link.begin, link.end, URIRef(dbpedia_iri(link.title))) for link in page.links)
    yield Document("".join(page.parts), hyperlinks=links, columns={"title": title} if title else {})


def mail_text(text: str) -> str:
    """Return the text of a mail in HTML, with "> " before each line that it quotes."""
    page = _TextBuilder("", quote_mark="> ")
    if (root := _parsed(text)) is not None:
        _walk(root, page, lambda _: False)
    return "".join(page.parts)


def declared_encoding(content: bytes) -> str | None:
    """Return the encoding that the page's `meta` element or XML declaration names, as a browser takes it."""
    import webencodings

    found = _DECLARATION.search(content, 0, _LAST_DECLARATION)
    encoding = found and webencodings.lookup(found[1].decode())
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return encoding.codec_info.name if encoding and not encoding.name.startswith("utf-16") else None


def _parsed(text: str) -> Element | None:
    from lxml import etree

    if _CROWDED_TAG.search(text):
        raise ValueError("one of its tags has a thousand attributes; remove them")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_PAGE_END.sub("", text).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise ValueError("its elements are nested too deeply to be read whole; close its tags")
    return root


def _walk(content: Element, page: _TextBuilder, is_left_out: Callable[[Element], bool]) -> None:
    from lxml import etree

    walk = etree.iterwalk(content, events=("start", "end"))
    skipped = None
    for event, element in walk:
        if event == "end":
            if element is not skipped:
                page.close(element)
            page.add(element.tail if element is not content else "")
        elif (
            element is not content
            and element.tag != "body"
            and (_is_skipped(element) or is_left_out(element))
        ):
            skipped = element
            walk.skip_subtree()
        else:
            page.open(element)


def _is_wiki(root: Element) -> bool:
    """Whether MediaWiki made the page."""
    return bool(
        root.xpath("//meta[starts-with(@content, 'MediaWiki')] | //*[contains(@class, 'mw-parser-output')]")
    )


def _is_wiki_furniture(element: Element) -> bool:
    return not _WIKI_FURNITURE.isdisjoint(element.get("class", "").split())


def _article_title(root: Element) -> str | None:
    """Return the title if the page is a Wikipedia article. Raises NoArticle for Wikipedia's other pages."""
    stated = (
        *root.iterfind("head/link[@rel='dc:isVersionOf']"),
        *root.iterfind("head/link[@rel='canonical']"),
    )
    if not (stated and (page := page_in_address(stated[0].get("href", ""))) and "#" not in page):
        return None
    if root.find(".//link[@rel='mw:PageProp/redirect']") is not None:
        raise NoArticle("it is a redirect, and no article")
    if root.find(".//meta[@property='mw:PageProp/disambiguation']") is not None:
        raise NoArticle("it is a disambiguation page, and no article")
    if not (title := article_title(page)):
        raise NoArticle("it is a page of another namespace, and no article")
    return title


def _is_not_prose(element: Element) -> bool:
    return (
        element.tag in _NOT_PROSE_TAGS
        or element.get("id") == "coordinates"
        or not _NOT_PROSE_CLASSES.isdisjoint(element.get("class", "").split())
    )


def _content(root: Element) -> Element:
    """Return the page's `main` element if it has exactly one, or else the root."""
    mains = [
        main for main in (*root.iter("main"), *root.iterfind(".//div[@role='main']")) if not _is_skipped(main)
    ]
    return mains[0] if len(mains) == 1 else root


def _base(root: Element) -> str:
    """Return the page's address, which relative links need."""
    stated = (*root.iterfind("head/base"), *root.iterfind("head/link[@rel='canonical']"))
    return stated[0].get("href", "")[:_LONGEST_BASE] if stated else ""


def _is_skipped(element: Element) -> bool:
    if element.tag == "header":
        # The header of an article holds its heading; that of the page, the site's name and menus.
        return next(element.iterancestors("article", "main", "section"), None) is None
    get = element.get
    return (
        element.tag in _SKIPPED_TAGS
        or get("hidden") is not None
        or get("role") in _SKIPPED_ROLES
        or _HIDDEN.search(get("style", "")) is not None
        or any((element.tag, name) in _MARKS for name in get("class", "").split())
    )


class _TextBuilder:
    def __init__(self, base: str, quote_mark: str = "") -> None:
        self.parts: list[str] = []
        self.links: list[Link] = []
        self._marked: list[tuple[str, int, int]] = []
        # Where the open elements begin, once they have any text.
        self._begins: dict[Element, int | None] = {}
        self._base, self._quote_mark = base, quote_mark
        self._length = self._preformatted = self._quoted = 0
        self._gap = ""

    def open(self, element: Element) -> None:
        self._preformatted += element.tag == "pre"
        self._quoted += element.tag == "blockquote"
        if element.tag in _BLOCKS:
            self._gap = "\n\n"
        elif element.tag == "br":
            self._gap = "\n\n" if "\n" in self._gap else "\n"
        if element.tag in ("a", "b", "li", *_LEVELS):
            self._begins[element] = None
        self.add(element.text)

    def close(self, element: Element) -> None:
        self._preformatted -= element.tag == "pre"
        self._quoted -= element.tag == "blockquote"
        if element.tag in _BLOCKS:
            self._gap = "\n\n"
        if (begin := self._begins.pop(element, None)) is None:
            return
        if element.tag != "a":
            self._marked.append((element.tag, begin, self._length))
        elif target := self._target(element):
            self.links.append(Link(begin, self._length, target))

    def article(self, title: str) -> Article:
        text = "".join(self.parts)
        sections = [Section(b, text[b:e], _LEVELS[tag]) for tag, b, e in self._marked if tag in _LEVELS]
        lead_end = sections[0].begin if sections else len(text)
        bold = [(begin, end) for tag, begin, end in self._marked if tag == "b" and end <= lead_end]
        paragraph_end = (text + "\n\n").find("\n\n", bold[0][0]) if bold else 0
        return Article(
            title,
            text,
            tuple(self.links),
            tuple(sections),
            bold_names=tuple(text[b:e] for b, e in bold if b <= paragraph_end),
            items=tuple(begin for tag, begin, _ in self._marked if tag == "li"),
        )

    def add(self, text: str | None) -> None:
        if not text:
            return
        text = text if self._preformatted else _SPACES.sub(" ", text)
        if text[0].isspace():
            self._gap = self._gap or text[0]
        if words := text.strip():
            gap = self._gap if self.parts else ""
            gap += self._quote_mark * self._quoted * ("\n" in gap or not self.parts)
            for element in reversed(self._begins):
                if self._begins[element] is not None:
                    break
                self._begins[element] = self._length + len(gap)
            self.parts += gap, words
            self._length += len(gap) + len(words)
            self._gap = text[-1] if text[-1].isspace() else ""

    def _target(self, anchor: Element) -> str | None:
        """Return the title of the article linked to. A link to a section names something else: None."""
        address = anchor.get("href", "").strip()
        with suppress(ValueError):
            page = address and "#" not in address and page_in_address(urljoin(self._base, address))
            return article_title(page) if page else None
        return None


FORMATS = [
    Format(
        "html",
        ("html", "htm", "xhtml"),
        read,
        html.page,
        media_types=("text/html",),
        declared_encoding=declared_encoding,
    )
]
