"""Writes documents, and the triples that go with them, into a database all at once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Document
from sanaphor.rdf import writer
from sanaphor.store.changes.change import Delta

_CHARACTERS_OF_REMOVAL = 150_000
"""What removing a document counts as: about the RDF of a news article."""


class Transaction:
    """Writes these documents, where None removes one. Its `delta` takes more triples until `write`."""

    def __init__(self, database: ox.Store, documents: Mapping[URIRef, Document | None]) -> None:
        self._database, self.delta = database, Delta()
        self._new: dict[ox.NamedNode, str] = {}
        self._gone = [ox.NamedNode(iri) for iri, document in documents.items() if document is None]
        for iri, document in documents.items():
            if document is None:
                continue
            graph, document = ox.NamedNode(iri), replace(document, iri=iri, corrections=())
            if database.contains_named_graph(graph):
                self.delta.remove_stored(database, graph)
                self.delta.add(graph, _as_stored(writer.triples(document)))
            else:
                self._new[graph] = writer.HEADER + writer.trig(document)

    def write(self) -> int:
        """Write it all or nothing, and return about how many characters of RDF that was."""
        if not (self._gone or self.delta.removes_any):
            self._database.load(trig := "".join(self._new.values()) + self.delta.trig(), ox.RdfFormat.TRIG)
            return len(trig)
        # An update is slower than loading, but is the only way to remove and to add in one transaction.
        for graph, trig in self._new.items():
            self.delta.add(
                graph, (str(quad.triple) for quad in ox.parse(trig, ox.RdfFormat.TRIG, lenient=True))
            )
        update = " ; ".join([*(f"DROP SILENT GRAPH {graph}" for graph in self._gone), self.delta.sparql()])
        self._database.update(update)
        return len(update) + len(self._gone) * _CHARACTERS_OF_REMOVAL


def _as_stored(triples: Iterator[ox.Triple]) -> set[str]:
    """Spell the triples as the database gives them back, so that only those that differ are written."""
    index, integer = "#nonNegativeInteger>", "#integer>"
    return {
        line.removesuffix(index) + integer if line.endswith(index) else line for line in map(str, triples)
    }
