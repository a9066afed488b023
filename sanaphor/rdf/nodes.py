"""Triples grouped by subject, for reading a graph one node at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.rdf.columns import COLUMN, column
from sanaphor.vocabulary import PREFIXES

_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_IS_COLUMN = ""


@dataclass(slots=True)
class Node:
    """A subject and its values. Properties go by their prefixed names, such as "nif:anchorOf"."""

    name: str
    """The IRI, or the id of a blank node."""
    blank: bool = False
    # Tuples of strings, unlike sets, cost the garbage collector nothing.
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    columns: tuple[tuple[str, object], ...] = ()

    def all(self, prop: str) -> tuple[str, ...]:
        """The property's values, in no order. One that is stated twice comes twice."""
        return self.values.get(prop, ())

    def one(self, prop: str) -> str | None:
        """The property's value; the least, if it has several, so that the order of triples does not count."""
        values = self.values.get(prop)
        return None if not values else values[0] if len(values) == 1 else min(values)

    def text(self, prop: str) -> str:
        return self.one(prop) or ""

    def iri(self, prop: str) -> URIRef | None:
        value = self.one(prop)
        return URIRef(value) if value else None


def nodes(quads: Iterable[ox.Quad]) -> dict[str, Node]:
    """Return the subjects by name, in the order in which they first appear."""
    found: dict[str, Node] = {}
    properties: dict[ox.NamedNode, str] = {}
    node, last = Node(""), None
    for quad in quads:
        subject, predicate, value = quad.subject, quad.predicate, quad.object
        if isinstance(subject, ox.Triple) or isinstance(value, ox.Triple):
            continue
        if subject != last:
            name, last = subject.value, subject
            node = found.get(name) or found.setdefault(name, Node(name, isinstance(subject, ox.BlankNode)))
        if (prop := properties.get(predicate)) is None:
            prop = properties[predicate] = _prefixed(predicate.value)
        if prop != _IS_COLUMN:
            node.values[prop] = (*node.values.get(prop, ()), value.value)
        elif isinstance(value, ox.Literal):
            node.columns += (column(predicate.value, value),)
    return found


def _prefixed(iri: str) -> str:
    if iri.startswith(COLUMN):
        return _IS_COLUMN
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    prefix = _PREFIX_OF.get(iri[:cut])
    return f"{prefix}:{iri[cut:]}" if prefix else iri
