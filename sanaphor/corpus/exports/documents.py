"""Stored documents as an export needs them: with their corrections, and with words."""

from collections.abc import Iterator
from dataclasses import replace

from rdflib import URIRef

from sanaphor.analysis.words import find_words
from sanaphor.correction import Correction
from sanaphor.document import Document, Token
from sanaphor.store.store import Store


def with_corrections(store: Store, iris: list[URIRef]) -> Iterator[Document]:
    """Yield these documents with their corrections, so that adding them to a store restores those too.

    A correction goes with the first of its documents, and one that has none with the first of all.
    """
    chosen = set(map(str, iris))
    carried: dict[str, list[Correction]] = {}
    for correction in store.corrections.by_number.values():
        documents = {place.document for place in correction.places}
        # A correction quotes its documents, so it must not bring along the words of one that is left out.
        for left_out in (iri for iri in documents - chosen if store.text_of(iri) is not None):
            if not (remaining := correction.without(left_out)):
                break
            correction = remaining
        else:
            carried.setdefault(min(documents & chosen or chosen, default=""), []).append(correction)
    for iri in iris:
        yield replace(store.get(iri), corrections=tuple(carried.get(str(iri), ())))


def with_tokens(document: Document) -> Document:
    """Return the document with words, which CoNLL needs. They have no syntax, and no mention cuts one."""
    if document.tokens:
        return document
    spans = [mention.span for mention in document.mentions] + [(s.begin, s.end) for s in document.sentences]
    edges = sorted({edge for span in spans for edge in span})
    tokens, position = [], 0
    for begin, end in find_words(document.text):
        while position < len(edges) and edges[position] < end:
            if edges[position] > begin:
                tokens.append(Token(begin, begin := edges[position]))
            position += 1
        tokens.append(Token(begin, end))
    return replace(document, tokens=tuple(tokens))
