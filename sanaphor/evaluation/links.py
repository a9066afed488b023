"""Micro-averaged precision and recall of links, on exact spans."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from sanaphor.document import Document, Kind, Mention, Span
from sanaphor.english import PRONOUNS
from sanaphor.evaluation.coreference import Counts, Score
from sanaphor.vocabulary import DBR
from sanaphor.wikipedia.titles import article_title, dbpedia_iri, page_in_address

_ARTICLE = re.compile(r"(?:the|an?)\s+(?=\S)", re.IGNORECASE)
_DBPEDIA_PAGE = re.compile(r"https?://dbpedia\.org/(?:page|resource)/")
_WIKIDATA_PAGE = re.compile(r"https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/")
_SITE = re.compile(r"[^:]*:(?://)?[^/:]*")


def score_links(pairs: Iterable[tuple[Document, Document]], canonical: Callable[[str], str] = str) -> Score:
    """Score each response against its key. `canonical` resolves redirects.

    A link's span is that of the name in its mention, a leading article aside. NIL gold is ignored: a mention
    with no link or, in a key that mostly links to DBpedia, one with any other IRI. The response's pronouns
    and descriptions count only if the key links pronouns too. A link to an article of Wikipedia counts as one
    to its DBpedia resource. Raises ValueError if the two sides link to different KBs.
    """
    return sum(link_counts(pairs, canonical), Counts()).score


def link_counts(
    pairs: Iterable[tuple[Document, Document]], canonical: Callable[[str], str]
) -> Iterator[Counts]:
    """Yield each document's counts of right, gold and found links."""
    pairs, in_kb = list(pairs), cache(lambda iri: canonical(_usual_form(iri)))
    linked = [mention for key, _ in pairs for mention in key.mentions if mention.entity]
    all_kinds = any(mention.text in PRONOUNS for mention in linked)
    in_dbpedia = sum(in_kb(mention.entity).startswith(DBR) for mention in linked)
    namespace = str(DBR) if 2 * in_dbpedia > len(linked) else ""
    answers = [in_kb(m.entity) for _, response in pairs for m in response.mentions if m.entity]
    _check_comparable([in_kb(mention.entity) for mention in linked], answers)
    for key, response in pairs:
        counted = (m for m in response.mentions if all_kinds or m.kind in (Kind.NAME, None))
        gold = {
            (_span(key, m), in_kb(m.entity))
            for m in key.mentions
            if m.entity and in_kb(m.entity).startswith(namespace)
        }
        found = {(_span(response, m), in_kb(m.entity)) for m in counted if m.entity}
        yield Counts(len(gold & found), len(gold), len(gold & found), len(found))


def _usual_form(iri: str) -> str:
    """Return the entity's IRI for the address of its page on Wikipedia, DBpedia or Wikidata."""
    if (page := page_in_address(iri)) and (title := article_title(page)):
        return dbpedia_iri(title)
    return _WIKIDATA_PAGE.sub("http://www.wikidata.org/entity/", _DBPEDIA_PAGE.sub(str(DBR), str(iri)))


def _check_comparable(gold: list[str], found: list[str]) -> None:
    """Raise ValueError if most of the key's links lead to a site that the response never links to."""
    sites = {_site(iri) for iri in found}
    strangers = [iri for iri in gold if _site(iri) not in sites]
    # A key may give an IRI of its own to each thing that no KB knows, and these may be the majority.
    comparable = len(gold) - len(strangers)
    if found and (sum("wikidata.org" in iri for iri in strangers) > comparable or (gold and not comparable)):
        raise ValueError(
            f"the key has links like <{strangers[0]}> and the response like <{found[0]}>, which cannot be "
            "compared; give both one form, or name with --kb a store that has owl:sameAs between them"
        )


def _site(iri: str) -> str:
    return site[0] if (site := _SITE.match(iri)) else ""


def has_links(documents: Iterable[Document]) -> bool:
    return any(mention.entity for document in documents for mention in document.mentions)


def paired_by_text(key: Sequence[Document], response: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Pair documents by text, as a response may lack the key's IRIs. Raises ValueError if unpaired."""
    by_iri = {(document.iri, document.text): document for document in response}
    by_text = {document.text: document for document in response}
    if missing := next((document for document in key if document.text not in by_text), None):
        raise ValueError(
            f"the response has no document with the text of {missing.iri}; annotate each, unchanged"
        )
    return [
        (document, by_iri.get((document.iri, document.text)) or by_text[document.text]) for document in key
    ]


def _span(document: Document, mention: Mention) -> Span:
    begin, end = mention.name or mention.span
    article = _ARTICLE.match(document.text, begin, end)
    return article.end() if article else begin, end
