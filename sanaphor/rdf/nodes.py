"""Triples grouped by subject, for reading a graph one node at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.rdf.columns import COLUMN, column
from sanaphor.rdf.iris import valid_iri
from sanaphor.vocabulary import PREFIXES, prefixed

_IS_COLUMN = ""
# Every string has one of these beside its class. They tell nothing, and a second value is slow to keep.
_IRI_SCHEMES = {PREFIXES["nif"] + "OffsetBasedString", PREFIXES["nif"] + "RFC5147String"}


@dataclass(slots=True)
class Node:
    """A subject and its values. Properties go by their prefixed names, such as "nif:anchorOf"."""

    name: str
    """The IRI, or the id of a blank node."""
    blank: bool = False
    least: dict[str, str] = field(default_factory=dict)
    """Each property's value; the least, if it has several, so that the order of triples does not count."""
    several: dict[str, list[str]] = field(default_factory=dict)
    """All values, for the few properties that have more than one."""
    columns: dict[str, object] = field(default_factory=dict)

    def all(self, prop: str) -> Sequence[str]:
        """The property's values, in no order. One that is stated twice comes twice."""
        return (self.several.get(prop) or (self.least[prop],)) if prop in self.least else ()

    def one(self, prop: str) -> str | None:
        return self.least.get(prop)

    def text(self, prop: str) -> str:
        return self.least.get(prop, "")

    def iri(self, prop: str) -> URIRef | None:
        value = self.least.get(prop)
        return valid_iri(value) if value else None


def nodes(quads: Iterable[ox.Quad]) -> dict[str, Node]:
    """Return the subjects by name, in the order in which they first appear."""
    found: dict[str, Node] = {}
    properties: dict[str, str] = {}
    node, last = Node(""), None
    for quad in quads:
        subject, predicate, term = quad.subject, quad.predicate.value, quad.object
        if type(subject) is ox.Triple or type(term) is ox.Triple:
            continue
        if (name := subject.value) != last:
            node = found.get(name) or found.setdefault(name, Node(name, type(subject) is ox.BlankNode))
            last = name
        if (prop := properties.get(predicate)) is None:
            prop = properties[predicate] = _IS_COLUMN if predicate.startswith(COLUMN) else prefixed(predicate)
        if prop == _IS_COLUMN:
            if isinstance(term, ox.Literal):
                key, cell = column(predicate, term)
                # By its spelling, so that the order of triples does not count.
                node.columns[key] = max(cell, node.columns.get(key, cell), key=repr)
        elif prop not in node.least:
            node.least[prop] = term.value
        elif (value := term.value) not in _IRI_SCHEMES:
            node.several.setdefault(prop, [node.least[prop]]).append(value)
            node.least[prop] = min(node.least[prop], value)
    return found
