"""Checks a store for damage, by reading all of it."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator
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

    So each quad is read with its strings, and is then looked up in each of the other orders.
    """
    match, everywhere = database.quads_for_pattern, set()
    for graph in database.named_graphs():
        predicates = set()
        for quad in match(None, None, None, graph):
            predicates.add(quad.predicate)
            list(match(quad.subject, None, quad.object, graph))
            list(match(quad.subject, None, quad.object))
            list(match(quad.subject, quad.predicate, quad.object))
        _exhaust(quad for predicate in predicates for quad in match(None, predicate, None, graph))
        everywhere |= predicates
    everywhere.update(quad.predicate for quad in match(None, None, None, ox.DefaultGraph()))
    _exhaust(quad for predicate in everywhere for quad in match(None, predicate, None))
    # The KB is large, and a query looks up its objects several times as fast. The filter keeps it short.
    rows: Any = database.query("SELECT ?s { ?s ?p ?o LATERAL { ?s ?q ?o } FILTER (sameTerm(?s, ?q)) }")
    _exhaust(rows)


def _exhaust(items: Iterable[object]) -> None:
    deque(items, maxlen=0)


def _check_index(file: Path) -> None:
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", uri=True)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise ValueError(verdict)
