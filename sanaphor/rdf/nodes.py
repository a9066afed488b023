"""Triples grouped by subject, for reading a graph one node at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.vocabulary import PREFIXES

_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}


@dataclass(slots=True)
class Node:
    """A subject and its values. Properties go by their prefixed names, such as "nif:anchorOf"."""

    name: str
    """The IRI, or the id of a blank node."""
    blank: bool = False
    values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def all(self, prop: str) -> set[str]:
        return self.values.get(prop, set())

    def one(self, prop: str) -> str | None:
        """The property's value; the least, if it has several, so that the order of triples does not count."""
        return min(self.all(prop), default=None)

    def text(self, prop: str) -> str:
        return self.one(prop) or ""

    def iri(self, prop: str) -> URIRef | None:
        value = self.one(prop)
        return URIRef(value) if value else None


def nodes(quads: Iterable[ox.Quad]) -> dict[str, Node]:
    """Return the subjects by name, in the order in which they first appear."""
    found: dict[str, Node] = {}
    properties: dict[ox.NamedNode, str] = {}
    for quad in quads:
        subject, predicate, value = quad.subject, quad.predicate, quad.object
        if isinstance(subject, ox.Triple) or isinstance(value, ox.Triple):
            continue
        if (name := subject.value) not in found:
            found[name] = Node(name, isinstance(subject, ox.BlankNode))
        if predicate not in properties:
            properties[predicate] = _prefixed(predicate.value)
        found[name].values[properties[predicate]].add(value.value)
    return found


def _prefixed(iri: str) -> str:
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    prefix = _PREFIX_OF.get(iri[:cut])
    return f"{prefix}:{iri[cut:]}" if prefix else iri
