"""What one transaction changes in a store, and the triples that it takes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.correction import Correction
from sanaphor.document import Document
from sanaphor.vocabulary import SANA

BOOKKEEPING = ox.NamedNode(SANA.bookkeeping)
IDENTITIES = ox.NamedNode(SANA.identities)


@dataclass(slots=True)
class Change:
    """New values by their keys. None removes what the key had."""

    documents: dict[URIRef, Document | None] = field(default_factory=dict)
    corrections: dict[int, Correction | None] = field(default_factory=dict)
    uncorrected: dict[URIRef, Document | None] = field(default_factory=dict)
    """Corrected documents as they were added, which undoing a correction goes back to."""


class Delta:
    """Triples to add to graphs and to remove from them. Adding and removing one triple cancel out.

    Each triple is a line of N-Triples without its full stop, which Turtle and SPARQL both read.
    """

    def __init__(self) -> None:
        self._counts: dict[ox.NamedNode, dict[str, int]] = defaultdict(dict)

    def add(self, graph: ox.NamedNode, triples: Iterable[str], sign: int = 1) -> None:
        counts = self._counts[graph]
        for triple in triples:
            counts[triple] = counts.get(triple, 0) + sign

    def remove(self, graph: ox.NamedNode, triples: Iterable[str]) -> None:
        self.add(graph, triples, -1)

    def remove_stored(
        self,
        database: ox.Store,
        graph: ox.NamedNode,
        subject: ox.NamedNode | None = None,
        predicate: ox.NamedNode | None = None,
    ) -> None:
        """Remove the triples that the database now holds for this pattern."""
        self.remove(
            graph, (str(q.triple) for q in database.quads_for_pattern(subject, predicate, None, graph))
        )

    @property
    def removes_any(self) -> bool:
        return any(count < 0 for counts in self._counts.values() for count in counts.values())

    def trig(self) -> str:
        """Return the added triples as TriG."""
        return self._blocks(1)

    def sparql(self) -> str:
        """Return the whole change as a SPARQL update."""
        return f"DELETE DATA {{ {self._blocks(-1)} }} ; INSERT DATA {{ {self._blocks(1)} }}"

    def _blocks(self, sign: int) -> str:
        chosen = (
            (graph, " .\n".join(triple for triple, count in counts.items() if count * sign > 0))
            for graph, counts in self._counts.items()
        )
        return "".join(f"GRAPH {graph} {{ {triples} }}\n" for graph, triples in chosen if triples)
