"""Triples grouped by subject, for reading a graph one node at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.rdf.columns import COLUMN, column
from sanaphor.rdf.iris import valid_iri
from sanaphor.vocabulary import PREFIXES, prefixed

_IS_COLUMN = ""
# Every NIF string has one of these as a second class. They are dropped: they say nothing, and cost time.
_IRI_SCHEMES = {PREFIXES["nif"] + "OffsetBasedString", PREFIXES["nif"] + "RFC5147String"}


@dataclass(slots=True)
class Node:
    """A subject and its values. Properties go by their prefixed names, such as "nif:anchorOf"."""

    name: str
    """The IRI, or the id of a blank node."""
    blank: bool = False
    value_of: dict[str, str] = field(default_factory=dict)
    """Each property's value. Of several, the smallest is kept, so the order of triples does not matter."""
    values_of: dict[str, list[str]] = field(default_factory=dict)
    """All values, for the few properties that have more than one."""
    columns: dict[str, object] = field(default_factory=dict)

    def all(self, prop: str) -> Sequence[str]:
        """Return the property's values, in no order. One that is stated twice comes twice."""
        return (self.values_of.get(prop) or (self.value_of[prop],)) if prop in self.value_of else ()

    def one(self, prop: str) -> str | None:
        return self.value_of.get(prop)

    def text(self, prop: str) -> str:
        return self.value_of.get(prop, "")

    def iri(self, prop: str) -> URIRef | None:
        value = self.value_of.get(prop)
        return valid_iri(value) if value else None


def nodes(quads: Iterable[ox.Quad]) -> dict[str, Node]:
    """Return the subjects by name, in the order in which they first appear."""
    return nodes_of_rows(map(attrgetter("subject", "predicate", "object"), quads))


def nodes_of_rows(rows: Iterable[Any]) -> dict[str, Node]:
    """Do the same for rows that each hold a subject, a predicate and an object."""
    found: dict[str, Node] = {}
    properties: dict[str, str] = {}
    node, last = Node(""), None
    for subject, relation, term in rows:
        predicate = relation.value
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
                # Of several values, the same one is kept whatever the order of the triples.
                node.columns[key] = max(cell, node.columns.get(key, cell), key=repr)
        elif prop not in node.value_of:
            node.value_of[prop] = term.value
        elif (value := term.value) not in _IRI_SCHEMES:
            node.values_of.setdefault(prop, [node.value_of[prop]]).append(value)
            node.value_of[prop] = min(node.value_of[prop], value)
    return found
