"""Micro-averaged precision and recall of links, on exact spans."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from sanaphor.document import Document, Kind, Mention, Span
from sanaphor.english import PRONOUNS
from sanaphor.evaluation.coreference import Counts, Score
from sanaphor.vocabulary import DBR

_ARTICLE = re.compile(r"(?:the|an?)\s+(?=\S)", re.IGNORECASE)


def score_links(pairs: Iterable[tuple[Document, Document]], canonical: Callable[[str], str] = str) -> Score:
    """Score each response against its key. `canonical` resolves redirects.

    A link's span is that of the name in its mention, a leading article aside. NIL gold is ignored: a mention
    with no link or, in a key that mostly links to DBpedia, one with any other IRI. The response's pronouns
    and descriptions count only if the key links pronouns too.
    """
    return sum(link_counts(pairs, canonical), Counts()).score


def link_counts(
    pairs: Iterable[tuple[Document, Document]], canonical: Callable[[str], str]
) -> Iterator[Counts]:
    """Yield each document's counts of right, gold and found links."""
    pairs = list(pairs)
    linked = [mention for key, _ in pairs for mention in key.mentions if mention.entity]
    all_kinds = any(mention.text in PRONOUNS for mention in linked)
    in_dbpedia = sum(str(mention.entity).startswith(DBR) for mention in linked)
    namespace = str(DBR) if 2 * in_dbpedia > len(linked) else ""
    for key, response in pairs:
        counted = (m for m in response.mentions if all_kinds or m.kind in (Kind.NAME, None))
        gold = {
            (_span(key, m), canonical(m.entity))
            for m in key.mentions
            if m.entity and m.entity.startswith(namespace)
        }
        found = {(_span(response, m), canonical(m.entity)) for m in counted if m.entity}
        yield Counts(len(gold & found), len(gold), len(gold & found), len(found))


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
