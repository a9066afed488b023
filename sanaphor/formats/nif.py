"""NIF, as Turtle and as N-Triples."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote

import pyoxigraph as ox

from sanaphor.document import Document
from sanaphor.rdf import reader, writer

# The base of relative IRIs, which must not be the file's own path. Such a document is named after its file.
_HERE = "https://w3id.org/sanaphor/relative/"


def read(text: str, on_bad_span: reader.OnBadSpan | None = None) -> Iterator[Document]:
    """Read either syntax: N-Triples is a part of Turtle."""
    try:
        for document in reader.documents(ox.parse(text, ox.RdfFormat.TURTLE, base_iri=_HERE), on_bad_span):
            if document.iri and document.iri.startswith(_HERE):
                yield replace(document, iri=None, id=document.id or unquote(document.iri.removeprefix(_HERE)))
            else:
                yield document
    except SyntaxError as error:
        raise ValueError(f"this is not valid Turtle: {error.msg}") from None


def write_turtle(documents: Iterable[Document]) -> Iterator[str]:
    yield writer.HEADER
    yield from map(writer.turtle, documents)


def write_ntriples(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield "".join([f"{triple} .\n" for triple in writer.triples(document)])
