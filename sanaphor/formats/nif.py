"""NIF, in each syntax of RDF. Where a syntax has graphs, each document is one, named by its IRI."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox

from sanaphor.document import Document
from sanaphor.formats import nesting
from sanaphor.formats.contract import Format
from sanaphor.rdf import writer
from sanaphor.rdf.iris import document_iri
from sanaphor.rdf.reading import reader
from sanaphor.rdf.spans import OnBadSpan
from sanaphor.rdf.writer import NifVersion
from sanaphor.rdf.xml_text import faithful_xml
from sanaphor.safe_xml import parse_xml
from sanaphor.vocabulary import PREFIXES

# The base of relative IRIs, which must not be the file's own path. Such a document is named after its file.
_RELATIVE_BASE = "https://w3id.org/sanaphor/relative/"
_XML_PREFIXES = {prefix: PREFIXES[prefix] for prefix in ("sana", "nif", "itsrdf", "dcterms", "rdfs")}
_TOO_LONG = "a string is longer than the 16 MB that the RDF parser takes; split the text"
_XML_END = "\n</rdf:RDF>"


def read(
    text: str, on_bad_span: OnBadSpan | None = None, syntax: ox.RdfFormat = ox.RdfFormat.TURTLE
) -> Iterator[Document]:
    """Read NIF 2.0 or 2.1. Nothing that the text points to is opened: no JSON-LD context, no XML entity."""
    if not text.strip():
        return
    for document in reader.documents(parsed(text, syntax), on_bad_span):
        if document.iri and document.iri.startswith(_RELATIVE_BASE):
            yield replace(
                document, iri=None, id=document.id or unquote(document.iri.removeprefix(_RELATIVE_BASE))
            )
        else:
            yield document


def parsed(text: str, syntax: ox.RdfFormat) -> Iterator[ox.Quad]:
    """Yield the statements of the text. Raises ValueError if it is malformed or over a limit."""
    if syntax == ox.RdfFormat.RDF_XML:
        text = _normalized_xml(text)
    elif syntax == ox.RdfFormat.JSON_LD:
        nesting.check_json_ld(text)
    else:
        nesting.check_turtle(text)
    try:
        yield from ox.parse(text, syntax, base_iri=_RELATIVE_BASE)
    except SyntaxError as error:
        if "remote context" in error.msg:
            raise ValueError(
                "its @context is an address, which is never fetched; put it in the file"
            ) from None
        raise ValueError(f"this is not valid {syntax.name}: {error.msg}") from None
    except MemoryError as error:
        # A MemoryError with a message is pyoxigraph's limit on the length of a string.
        raise (ValueError(_TOO_LONG) if error.args else error) from None


def _normalized_xml(xml: str) -> str:
    """Pass the XML through lxml: the RDF parser accepts a cut file, keeps CRLF, and knows only UTF-8."""
    from lxml import etree

    return etree.tostring(parse_xml(xml), encoding="unicode")


def write_turtle(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    return chain([writer.HEADER], (writer.turtle(document, nif) for document in documents))


def write_trig(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    return chain([writer.HEADER], (writer.trig(document, nif) for document in documents))


def write_ntriples(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    return (_converted(writer.turtle(document, nif), ox.RdfFormat.N_TRIPLES) for document in documents)


def write_nquads(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    return (_converted(writer.trig(document, nif), ox.RdfFormat.N_QUADS) for document in documents)


def write_jsonld(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    """Write JSON-LD in its expanded form, which needs no context."""
    yield "["
    for number, document in enumerate(documents):
        nodes = _converted(writer.turtle(document, nif), ox.RdfFormat.JSON_LD)
        yield f"{',' * bool(number)}\n{nodes[1:-1]}"
    yield "\n]\n"


def write_rdfxml(documents: Iterable[Document], nif: NifVersion = "2.1") -> Iterator[str]:
    """Write RDF/XML. Raises ValueError for a document with characters that XML cannot hold."""
    start = _converted("", ox.RdfFormat.RDF_XML, _XML_PREFIXES).removesuffix(_XML_END)
    yield start
    for document in documents:
        xml = _converted(writer.turtle(document, nif), ox.RdfFormat.RDF_XML, _XML_PREFIXES)
        xml = faithful_xml(xml, f"<{document_iri(document)}>", "write Turtle")
        yield xml.removeprefix(start).removesuffix(_XML_END)
    yield _XML_END + "\n"


def _converted(trig: str, syntax: ox.RdfFormat, prefixes: dict[str, str] | None = None) -> str:
    # The writer has checked each IRI already.
    quads = ox.parse(writer.HEADER + trig, ox.RdfFormat.TRIG, lenient=True)
    try:
        return (ox.serialize(quads, format=syntax, prefixes=prefixes) or b"").decode()
    except MemoryError:
        raise ValueError(_TOO_LONG) from None


def _format(name: str, extension: str, write: Any, *media_types: str) -> Format:
    return Format(name, (extension,), partial(read, syntax=SYNTAXES[name]), write, media_types=media_types)


SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    # The Turtle parser reads N-Triples, and also what some tools wrongly put in such files.
    "ntriples": ox.RdfFormat.TURTLE,
    "nquads": ox.RdfFormat.N_QUADS,
    "trig": ox.RdfFormat.TRIG,
    "jsonld": ox.RdfFormat.JSON_LD,
    "rdfxml": ox.RdfFormat.RDF_XML,
}
FORMATS = [
    _format("turtle", "ttl", write_turtle, "text/turtle", "application/x-turtle"),
    _format("ntriples", "nt", write_ntriples, "application/n-triples"),
    _format("nquads", "nq", write_nquads, "application/n-quads"),
    _format("trig", "trig", write_trig, "application/trig"),
    _format("jsonld", "jsonld", write_jsonld, "application/ld+json"),
    _format("rdfxml", "rdf", write_rdfxml, "application/rdf+xml"),
]
