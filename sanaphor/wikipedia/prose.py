"""An article's running prose as a `Document`, cleaned as in section 3.2.2 of Ghaddar's thesis (2016)."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from rdflib import URIRef

from sanaphor.document import Document, Hyperlink, Span
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import article_address, dbpedia_iri

_APPENDIX = re.compile(
    r"(?:(?:see also|categor(?:y|ies)|references?|further reading|sources|(?:foot|end)?notes|external links?"
    r"|bibliography|citations|works cited)(?:,? and |, | & |$))+",
    re.IGNORECASE,
)
_PARAGRAPH = re.compile(r"\S(?:[^\n]++|\n(?!\n))*+")
_BEFORE_LAST_SENTENCE = re.compile(r".*\w\w[.!?][\"”)]?(?= [A-Z])", re.DOTALL)
_SENTENCE_ENDS = tuple('.!?"”')
_GAP = "\n\n"


class NoArticle(ValueError):
    """The page is a redirect or a disambiguation page, or of another namespace."""


def prose_of(article: Article) -> Document:
    """Return the article without its headings, appendices, lists, and sentences that introduce a list."""
    if article.is_disambiguation:
        raise NoArticle("it is a disambiguation page, and no article")
    kept = list(_paragraphs(article))
    paragraphs: list[Span] = []
    sections: dict[int, Span] = {}
    length = 0
    for section, begin, end in kept:
        paragraphs.append((length, length + end - begin))
        sections[section] = sections.get(section, paragraphs[-1])[0], paragraphs[-1][1]
        length += end - begin + len(_GAP)
    text = _GAP.join(article.text[begin:end] for _, begin, end in kept)

    begins = [begin for _, begin, _ in kept]
    hyperlinks = []
    for link in article.links:
        number = bisect_right(begins, link.begin) - 1
        if number >= 0 and link.end <= kept[number][2]:
            shift = paragraphs[number][0] - begins[number]
            hyperlinks.append(
                Hyperlink(link.begin + shift, link.end + shift, URIRef(dbpedia_iri(link.title)))
            )
    return Document(
        text,
        iri=URIRef(article_address(article.title)) if article.title else None,
        title=article.title,
        paragraphs=tuple(paragraphs),
        sections=tuple(sections.values()),
        hyperlinks=tuple(hyperlinks),
        bold_names=tuple(_spans_in_order(article.bold_names, text[: sections.get(0, (0, 0))[1]])),
    )


def _paragraphs(article: Article) -> Iterator[tuple[int, int, int]]:
    """Yield the number of the section, the begin and the end of each paragraph of prose."""
    headings, items = {section.begin: section for section in article.sections}, set(article.items)
    number, appendix_level = 0, None
    for paragraph in _PARAGRAPH.finditer(article.text):
        begin, end = paragraph.span()
        if heading := headings.get(begin):
            number += 1
            if appendix_level is None or heading.level <= appendix_level:
                appendix_level = heading.level if _APPENDIX.fullmatch(heading.heading.strip()) else None
        elif appendix_level is None and begin not in items and _is_prose(paragraph[0]):
            following = end + len(_GAP)
            # Where a heading follows a colon, a table stood between them.
            leads_to_table = paragraph[0].endswith(":") and (
                following in headings or end == len(article.text)
            )
            if leads_to_table or (following in items and not paragraph[0].endswith(_SENTENCE_ENDS)):
                rest = _BEFORE_LAST_SENTENCE.match(paragraph[0])
                end = begin + (rest.end() if rest else 0)
            if begin < end:
                yield number, begin, end


def _is_prose(paragraph: str) -> bool:
    """Whether a paragraph has letters and is not a row of a broken table, which the parser leaves in."""
    return any(map(str.isalpha, paragraph)) and not paragraph.startswith(("{|", "|", "!"))


def _spans_in_order(names: tuple[str, ...], lead: str) -> Iterator[Span]:
    position = 0
    for name in names:
        if (begin := lead.find(name, position)) >= 0:
            position = begin + len(name)
            yield begin, position
