"""Checks a store for damage, by reading all of it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from sanaphor.store.store import Store

_ADVICE = "restore a backup, or export what can be read into a new store"


def find_damage(path: Path) -> Iterator[str]:
    """Yield a line for each problem of the store in this folder, and nothing if it is sound."""
    try:
        store = Store.open(path)
    except BlockingIOError:
        raise
    except (OSError, ValueError) as error:
        yield str(error)
        return
    with store:
        if cause := _failure(partial(_read_all_orders, store.database)):
            yield f"the database of {path} is damaged ({cause}); {_ADVICE}"
            return
        for iri in store.iris():
            if cause := _failure(partial(store.get, iri)):
                yield f"the document <{iri}> cannot be read ({cause}); remove it, and annotate its file again"
        if cause := _failure(lambda: store.corrections):
            yield f"the corrections of {path} cannot be read ({cause}); {_ADVICE}"
        if (file := store.index_file) and file.is_file() and (cause := _failure(partial(_check_index, file))):
            yield f"{file} is damaged ({cause}); nothing is lost: run 'sanaphor entities rebuild'"


def _failure(read: Callable[[], object]) -> str:
    try:
        read()
    except (OSError, RuntimeError, ValueError, sqlite3.DatabaseError) as error:
        return " ".join(str(error).split())
    return ""


def _read_all_orders(database: ox.Store) -> None:
    """Oxigraph keeps each quad in several orders, and checks a block of a file only when it reads that block.

    So each quad is read with its strings, and is then found again by its predicate and by its object.
    """
    everywhere: set[Any] = set()
    for graph in (ox.DefaultGraph(), *database.named_graphs()):
        inside = "" if isinstance(graph, ox.DefaultGraph) else f"GRAPH {graph}"
        predicates = {quad.predicate for quad in database.quads_for_pattern(None, None, None, graph)}
        for predicate in predicates:
            _exhaust(database, f"{inside} {{ ?s {predicate} ?o }}")
        _exhaust(database, f"{inside} {{ ?s ?p ?o }} LATERAL {{ {inside} {{ ?s ?q ?o }} }}")
        everywhere |= predicates if inside else set()
    for predicate in everywhere:
        _exhaust(database, f"GRAPH ?g {{ ?s {predicate} ?o }}")
    for graph in database.named_graphs():
        for quad in database.quads_for_pattern(None, None, None, graph):
            for predicate in (None, quad.predicate):
                list(database.quads_for_pattern(quad.subject, predicate, quad.object))


def _exhaust(database: ox.Store, pattern: str) -> None:
    """Match a pattern to its end. The filter keeps the answer empty, and lets errors through."""
    rows: Any = database.query(f"SELECT ?s {{ {pattern} FILTER (sameTerm(?s, ?o) && isLiteral(?o)) }}")
    list(rows)


def _check_index(file: Path) -> None:
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise ValueError(verdict)
