"""Stored documents as an export needs them: with their corrections, and with words."""

from collections.abc import Iterator
from dataclasses import replace

import pyoxigraph as ox
from rdflib import RDFS, URIRef

from sanaphor.analysis.words import find_words
from sanaphor.corpus.directory import Directory
from sanaphor.corpus.identities.keeper import triples_of
from sanaphor.corpus.identities.summaries import decode_summary
from sanaphor.correction import Correction
from sanaphor.document import Document, Token
from sanaphor.knowledge.kb.own import own_entity_triples
from sanaphor.rdf.terms import quoted
from sanaphor.store.changes.change import IDENTITIES
from sanaphor.store.store import Store
from sanaphor.vocabulary import ITSRDF

_LINK = ox.NamedNode(ITSRDF.taIdentRef)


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


def identity_triples(directory: Directory) -> Iterator[str]:
    """Yield the graph of identities. Whoever reads it lacks our KB, so the KB's labels go along."""
    with directory.keeper.opened() as (index, _):
        yield from triples_of(index)
        for iri, packed in index.run("SELECT iri, summary FROM identities"):
            if (summary := decode_summary(packed)).kb_label:
                yield f"<{iri}> <{RDFS.label}> {quoted(summary.label)}"


def entity_triples(store: Store, iris: list[URIRef]) -> Iterator[str]:
    """Yield the labels and types of the user's own entities that these documents link to."""
    links = (store.database.quads_for_pattern(None, _LINK, None, ox.NamedNode(iri)) for iri in iris)
    entities = {
        quad.object.value for quads in links for quad in quads if isinstance(quad.object, ox.NamedNode)
    }
    return map(str, own_entity_triples(store.database, entities))


def appended_rdf(
    directory: Directory, iris: list[URIRef], syntax: str, *, with_identities: bool
) -> Iterator[str]:
    """Yield what follows the documents in "turtle", "trig", "ntriples" or "nquads"."""
    yield from (f"{triple} .\n" for triple in entity_triples(directory.store, iris))
    if with_identities:
        graph = f" {IDENTITIES}" if syntax == "nquads" else ""
        yield f"{IDENTITIES} {{\n" if syntax == "trig" else ""
        yield from (f"{triple}{graph} .\n" for triple in identity_triples(directory))
        yield "}\n" if syntax == "trig" else ""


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
