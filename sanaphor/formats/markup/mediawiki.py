"""Wikipedia's own formats: one page of wikitext, and XML dumps of any size."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedIOBase
from pathlib import Path

from sanaphor.compression import DAMAGE, through_codec
from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report
from sanaphor.wikipedia.dump import Page, read_pages, redirect_target
from sanaphor.wikipedia.prose import NoArticle, prose_of
from sanaphor.wikipedia.titles import article_title, capitalised, split_qualifier
from sanaphor.wikipedia.unclosed_markup import check_markup


def read_wikitext(text: str, stem: str = "", title: str = "") -> Iterator[Document]:
    """Read one article. Unless `title` is given, that is the file's name, or else the first name in bold."""
    from sanaphor.wikipedia.wikitext import parse_article

    if redirect_target(text):
        raise NoArticle("it is a redirect, and no article")
    check_markup(text)
    if title:
        yield prose_of(parse_article(title, text))
        return
    article = parse_article(article_title(stem) or "", text)
    # A file's name may have hyphens for spaces, and no capitals: "royal-cinema.wiki".
    if split_qualifier(article.title)[0].lower() not in article.text.lower():
        article = replace(article, title=article.title.replace("-", " "))
    spellings = (name for name in article.bold_names if not stem or _letters(name) == _letters(article.title))
    yield prose_of(replace(article, title=capitalised(next(spellings, article.title))))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def is_dump(path: Path) -> bool:
    """Read the file's start: ".xml" is CoreNLP's too, and a part of a dump ends in ".xml-p1p41242"."""
    if ".xml" in path.name.lower() and path.is_file():
        with path.open("rb") as file, suppress(*DAMAGE), through_codec(file, path, "rb") as xml:
            return b"<mediawiki" in xml.read(1024)
    return False


def read_articles(xml: BufferedIOBase, name: str, leave_out: Report) -> Iterator[Page]:
    """Yield the pages of a dump that are not redirects."""
    return (page for page in read_pages(xml, name, leave_out) if page.redirect is None)


FORMATS = [
    Format("wikitext", ("wiki", "wikitext"), read_wikitext),
    Format("mediawiki", (), read_articles, content="dump", recognizes=is_dump),
]
