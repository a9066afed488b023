"""Read RDF/XML. Oxigraph opens no file or address for it, but would expand entities without limit."""

import re
from collections.abc import Iterator
from io import BufferedReader, BytesIO, RawIOBase
from typing import Any

import pyoxigraph as ox

from sanaphor.safe_xml import ENTITY_DECLARATION

QUADS_AT_ONCE = 20_000
_PROLOGUE = 1 << 20
_LONGEST_ENTITY = 1000
_LARGEST_BATCH = 1 << 28
# The parser recurses into them, and a stack overflow would kill the process.
_MOST_TRIPLE_TERMS = 100
_TAIL = 1 << 15

_START = re.compile(rb"\s*<(\?xml|!--|!DOCTYPE|[\w:]+\s+(xmlns|xml:|rdf:))")
_END = re.compile(rb"</([\w-]+:)?RDF\s*>")
_NAME_AND_TEXT = re.compile(rb'\s+([^\s%"\x80-\xff][^\s"]*)\s+"([^"<]*)"')
_TRIPLE_TERM = re.compile(rb"""parseType\s*=\s*["'](?!Collection|Literal|Resource)[^"']*["']""")
_REFERENCE = re.compile(rb"&([^&;]*);")


def is_xml(head: bytes) -> bool:
    return bool(_START.match(head))


def xml_quads(head: bytes, rest: BufferedReader | BytesIO, base: str) -> Iterator[ox.Quad]:
    """Yield the quads. Raises SyntaxError, or EOFError for a text that is cut short."""
    content: Any = _GuardedStream(head + rest.read(_PROLOGUE), rest)
    for number, quad in enumerate(ox.parse(content, ox.RdfFormat.RDF_XML, base_iri=base), 1):
        if number % QUADS_AT_ONCE == 0:
            content.expanded = 0
        yield quad
    # The parser takes the end of the file for the end of every open element.
    if not _END.search(content.tail):
        raise EOFError("it does not end with the tag </rdf:RDF>")


def _longest_entity(prologue: bytes) -> int:
    """Return the size of the largest entity. Small ones are allowed: ontologies shorten IRIs with them."""
    sizes: dict[bytes, int] = {}
    for declaration in prologue.split(ENTITY_DECLARATION)[1:]:
        if not (entity := _NAME_AND_TEXT.match(declaration)):
            raise SyntaxError("an XML entity is not a name and a text in double quotes")
        name, text = entity.groups()
        size = len(text) + sum(sizes.get(other, 0) for other in _REFERENCE.findall(text))
        if size > _LONGEST_ENTITY:
            raise SyntaxError(f"an XML entity expands to more than {_LONGEST_ENTITY:,} bytes")
        sizes[name] = max(size, sizes.get(name, 0))
    return max(sizes.values(), default=0)


class _GuardedStream(RawIOBase):
    """Gives the parser the prologue and then the rest, and stops at anything that would overload it."""

    def __init__(self, prologue: bytes, rest: BufferedReader | BytesIO) -> None:
        self._prologue, self._rest = BytesIO(prologue), rest
        self._longest_entity = _longest_entity(prologue)
        self.tail = b""
        self.expanded = self._triple_terms = 0

    def readinto(self, buffer: Any) -> int:
        early = self._prologue.readinto(buffer)
        size = early or self._rest.readinto(buffer)
        piece = bytes(buffer[:size])
        if not early and ENTITY_DECLARATION in self.tail[1 - len(ENTITY_DECLARATION) :] + piece:
            raise SyntaxError("an XML entity is declared after the first megabyte")
        self.expanded += size + piece.count(b"&") * self._longest_entity
        if self.expanded > _LARGEST_BATCH:
            raise SyntaxError(f"{QUADS_AT_ONCE:,} triples expand to more than {_LARGEST_BATCH >> 20} MB")
        self._triple_terms += len(_TRIPLE_TERM.findall(piece))
        if self._triple_terms > _MOST_TRIPLE_TERMS:
            raise SyntaxError(f"it has more than {_MOST_TRIPLE_TERMS} triple terms")
        self.tail = (self.tail + piece)[-_TAIL:]
        return size
