"""Writes a new database from parts of another.

Oxigraph never deletes a string, so a copy of a database's files would hold every text that it has ever had.
"""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from sanaphor.resources import cache_folder
from sanaphor.store.changes.change import BOOKKEEPING, IDENTITIES
from sanaphor.store.documents import document_graphs
from sanaphor.store.folder import FORMAT, Folder, copy_database
from sanaphor.store.version import kb_version
from sanaphor.views.progress import tracked

_QUADS_AT_ONCE = 500_000


def cached_kb(version: str) -> Path:
    """Return where the starter KB of this version lies, once it is unpacked."""
    return cache_folder() / f"{version}-format{FORMAT}"


def copy_kb(template: Path, database: Path) -> None:
    """Make a database that has the template's KB, and no word of any document that the template has held."""
    source = ox.Store.read_only(str(template))
    documents = document_graphs(source)
    if not (documents or source.contains_named_graph(BOOKKEEPING)):
        copy_database(template, database)
        return
    left_out = {*documents, IDENTITIES, BOOKKEEPING}
    _copy_with_kb(source, database, [graph for graph in source.named_graphs() if graph not in left_out])


def erase_removed_words(folder: Folder) -> None:
    """Put a new database in the place of a closed one, with only the strings that are still in use."""
    source = ox.Store(folder.database)
    graphs = list(source.named_graphs())
    with folder.spare_place() as copy:
        _copy_with_kb(source, copy, tracked(graphs, "Erasing the removed words", [1] * len(graphs)))
        del source
        folder.replace_database(copy)


def _copy_with_kb(source: ox.Store, place: Path, graphs: Iterable[ox.NamedNode | ox.BlankNode]) -> None:
    """Copy the default graph and these graphs. An unchanged starter KB is shared, and not written again."""
    starter = cached_kb(kb_version(source))
    if starter.is_dir() and _kb_size(ox.Store.read_only(str(starter))) == _kb_size(source):
        copy_database(starter, place)
        _copy_graphs(source, ox.Store(place), graphs)
    else:
        _copy_graphs(source, target := ox.Store(place), chain([ox.DefaultGraph()], graphs))
        target.optimize()


def _copy_graphs(source: ox.Store, target: ox.Store, graphs: Iterable[Any]) -> None:
    def quads_of(graph: Any) -> Iterable[ox.Quad]:
        target.add_graph(graph)
        return source.quads_for_pattern(None, None, None, graph)

    quads = chain.from_iterable(map(quads_of, graphs))
    for first in quads:
        target.bulk_extend(chain([first], islice(quads, _QUADS_AT_ONCE)))
    target.flush()


def _kb_size(database: ox.Store) -> object:
    rows: Any = database.query("SELECT (COUNT(*) AS ?count) { ?subject ?predicate ?object }")
    return next(rows)["count"]
