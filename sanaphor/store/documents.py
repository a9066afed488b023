"""Tells the graphs of documents from the other graphs of a database."""

from typing import Any

import pyoxigraph as ox

from sanaphor.vocabulary import PREFIXES


def document_graphs(database: ox.Store) -> set[ox.NamedNode]:
    """Return the graphs that hold a text. Unlike a match of quads, a query does not read those texts."""
    rows: Any = database.query(
        "SELECT ?graph { GRAPH ?graph { ?context nif:isString ?text } }", prefixes=PREFIXES
    )
    return {graph for (graph,) in rows if isinstance(graph, ox.NamedNode)}
