"""Reads an article of Wikimedia Enterprise's dumps, which have a JSON object for each page."""

from typing import Any

from sanaphor.document import Document
from sanaphor.formats.markup import html_page, mediawiki
from sanaphor.wikipedia.prose import NoArticle
from sanaphor.wikipedia.titles import article_title


def is_article(value: dict[str, Any]) -> bool:
    return isinstance(value.get("article_body"), dict) and isinstance(value.get("name"), str)


def from_article(page: dict[str, Any]) -> Document:
    """Return the article, from its HTML or else its wikitext. Raises NoArticle for any other page."""
    if not (title := article_title(page["name"])):
        raise NoArticle("it is a page of another namespace, and no article")
    match page["article_body"]:
        case {"html": str(html)} if html:
            return next(html_page.read(html, article=title))
        case {"wikitext": str(wikitext)}:
            return next(mediawiki.read_wikitext(wikitext, title=title))
    raise ValueError("its article_body has no html and no wikitext; ask for one of these fields")
