"""The articles of the Wikipedia sample that training may use."""

from collections.abc import Iterator
from zlib import crc32

from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.wikitext import parse_article
from training.data import DATA
from training.overlap import ReportOnly


def articles(*, for_the_linker: bool) -> Iterator[Article]:
    """Yield the one page in 25 that trains the linker, or else the others, which train its topics."""
    report_only = ReportOnly(DATA)
    for dump in sorted(DATA.glob("wikipedia/sample/*.xml.bz2")):
        for page in read_dump(dump):
            if not page.redirect and (crc32(page.title.encode()) % 25 == 0) == for_the_linker:
                article = parse_article(page.title, page.wikitext)
                if not article.is_disambiguation and not report_only.shares_sentence(article.text):
                    yield article
