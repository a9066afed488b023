"""Stamps say what a stored document was made from, so that a later run can skip the same input.

A stamp lies in its document's graph, and so goes when the document is removed or replaced.
"""

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.store.store import Store
from sanaphor.vocabulary import SANA

_STAMP = ox.NamedNode(SANA.inputStamp)


def read_stamps(store: Store) -> dict[URIRef, str]:
    """Return the stamp of each document that has one."""
    return {
        URIRef(quad.graph_name.value): quad.object.value
        for quad in store.database.quads_for_pattern(None, _STAMP, None)
        if isinstance(quad.graph_name, ox.NamedNode) and isinstance(quad.object, ox.Literal)
    }


def write_stamp(store: Store, iri: URIRef, stamp: str) -> None:
    """Give a stored document this stamp, in place of any other."""
    store.check_writable()
    graph, database = ox.NamedNode(iri), store.database
    for old in list(database.quads_for_pattern(graph, _STAMP, None, graph)):
        database.remove(old)
    database.add(ox.Quad(graph, _STAMP, ox.Literal(stamp), graph))
