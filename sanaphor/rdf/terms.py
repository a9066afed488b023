"""Write single RDF terms in Turtle, and convert them between pyoxigraph and rdflib."""

import re
from decimal import Decimal
from functools import lru_cache

import pyoxigraph as ox
from rdflib import BNode, Literal, URIRef
from rdflib.term import Identifier

from sanaphor.rdf.iris import valid_iri
from sanaphor.vocabulary import NIF, PREFIX_OF, PREFIXES

_PLAIN_LOCAL_NAME = re.compile(r"(.*[/#])(\w[\w-]*)", re.ASCII)
# This is more than Turtle demands, so that no character can control a terminal or break a line.
_NEEDS_ESCAPE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]')
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}

_STRING = ox.NamedNode(PREFIXES["xsd"] + "string")
_INDEX = ox.NamedNode(PREFIXES["xsd"] + "nonNegativeInteger")
_INDEX_PROPERTIES = {ox.NamedNode(NIF.beginIndex), ox.NamedNode(NIF.endIndex)}


def quoted(text: str) -> str:
    """Return the text as a Turtle string literal."""
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def _escape(match: re.Match[str]) -> str:
    return _SHORT_ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"


@lru_cache(maxsize=1024)
def decimal(number: float) -> str:
    """Return the number as an xsd:decimal, which has a point and no exponent."""
    return format(Decimal(repr(float(number))), "f")


@lru_cache(maxsize=4096)
def abbreviated(iri: str, prefixes: tuple[str, ...] = tuple(PREFIXES)) -> str:
    """Return an IRI in Turtle, with a prefix where that needs no escapes. Raises ValueError if invalid."""
    parts = _PLAIN_LOCAL_NAME.fullmatch(iri)
    if parts and (prefix := PREFIX_OF.get(parts[1])) in prefixes:
        return f"{prefix}:{parts[2]}"
    return f"<{valid_iri(iri)}>"


def with_index_type(triple: ox.Triple) -> ox.Triple:
    """Give an offset the datatype that NIF demands: Oxigraph stores every integer as xsd:integer."""
    if triple.predicate in _INDEX_PROPERTIES and isinstance(triple.object, ox.Literal):
        return ox.Triple(triple.subject, triple.predicate, ox.Literal(triple.object.value, datatype=_INDEX))
    return triple


def to_rdflib(term: object) -> Identifier:
    """Convert a pyoxigraph term. A string comes without a datatype, and so equals `Literal("...")`."""
    if isinstance(term, ox.NamedNode):
        return URIRef(term.value)
    if isinstance(term, ox.BlankNode):
        return BNode(term.value)
    if isinstance(term, ox.Literal):
        if term.language or term.datatype == _STRING:
            return Literal(term.value, lang=term.language)
        return Literal(term.value, datatype=term.datatype.value)
    raise ValueError(f"rdflib has no term for {term}; select its subject, predicate and object instead")


def to_oxigraph(value: object) -> ox.NamedNode | ox.BlankNode | ox.Literal:
    """Convert an rdflib term. A Python string or number becomes a literal."""
    if isinstance(value, URIRef):
        return ox.NamedNode(value)
    if isinstance(value, BNode):
        return ox.BlankNode(value)
    literal = Literal(value)
    datatype = ox.NamedNode(literal.datatype) if literal.datatype else None
    return ox.Literal(str(literal), language=literal.language, datatype=datatype)
