"""Starts a database from the KB of another."""

from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from sanaphor.store.changes.change import BOOKKEEPING, IDENTITIES
from sanaphor.store.documents import document_graphs
from sanaphor.store.folder import copy_database

_QUADS_AT_ONCE = 500_000


def copy_kb(template: Path, database: Path) -> None:
    """Make a database that has the template's KB, and no word of any document that the template has held."""
    source = ox.Store.read_only(str(template))
    documents = document_graphs(source)
    if not (documents or source.contains_named_graph(BOOKKEEPING)):
        copy_database(template, database)
        return
    # Oxigraph never deletes a string, so a copy of the files would hold the texts even without their graphs.
    left_out = {*documents, IDENTITIES, BOOKKEEPING}
    graphs = [ox.DefaultGraph(), *(graph for graph in source.named_graphs() if graph not in left_out)]
    quads: Any = (quad for graph in graphs for quad in source.quads_for_pattern(None, None, None, graph))
    target = ox.Store(database)
    for first in quads:
        target.bulk_extend(chain([first], islice(quads, _QUADS_AT_ONCE)))
    target.flush()
    target.optimize()
