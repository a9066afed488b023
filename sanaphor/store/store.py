"""A KB in the default graph, and a named graph for each document and each of the user's own KB files."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace as replaced
from pathlib import Path
from typing import Self, cast

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Document
from sanaphor.rdf import reader, writer
from sanaphor.rdf.iris import DEFAULT_BASE, document_iri, named_iri
from sanaphor.store.folder import Folder
from sanaphor.store.handle import Handle
from sanaphor.store.overwriting import check_nothing_is_lost
from sanaphor.store.undo import UndoLog
from sanaphor.store.version import set_kb_version
from sanaphor.vocabulary import NIF

_IS_STRING = ox.NamedNode(NIF.isString)
# Unflushed writes are safe in the log, but every later opening has to replay them.
_FLUSH_EVERY = 100


class Store:
    """An open store. Each document is added, replaced or removed in one transaction."""

    def __init__(self, database: ox.Store, folder: Folder | None = None, *, writable: bool = False) -> None:
        self._handle = Handle(database)
        self._folder = folder
        self._writable = writable
        self._is_new = False
        self._writes = 0
        self._undo: UndoLog | None = None

    @classmethod
    def open(cls, path: Path, *, write: bool = False) -> Self:
        """Open a store that exists.

        Raises FileNotFoundError if there is none, ValueError if the folder is something else or of another
        format, and BlockingIOError if a writer holds it, or if `write` is asked and anyone does.
        """
        return cls._in_folder(Folder(path, write=write, create=False), write)

    @classmethod
    def open_or_create(cls, path: Path, template: Callable[[], Path] | None = None) -> Self:
        """Open a store for writing. A new one is empty, or a copy of the database that `template` returns."""
        folder = Folder(path, write=True, create=True)
        if folder.is_complete:
            return cls._in_folder(folder, write=True)
        try:
            folder.clear()
            if template:
                folder.copy_in(template())
            else:
                set_kb_version(ox.Store(folder.database), "empty")
            folder.mark_complete()
            store = cls(ox.Store(folder.database), folder, writable=True)
        except BaseException:
            folder.discard()
            raise
        store._is_new = True
        return store

    @classmethod
    def _in_folder(cls, folder: Folder, write: bool) -> Self:
        try:
            database = ox.Store(folder.database) if write else ox.Store.read_only(str(folder.database))
        except (OSError, RuntimeError) as error:
            folder.close()
            raise OSError(
                f"the store {folder.path} cannot be opened ({error}); "
                "check its permissions and the free space, or restore a backup"
            ) from error
        return cls(database, folder, writable=write)

    @property
    def database(self) -> ox.Store:
        """The pyoxigraph store. Any use of it raises ValueError once this store is closed."""
        self._handle.check_open()
        return cast(ox.Store, self._handle)

    @property
    def shared_folder(self) -> Path | None:
        """The database's folder, if other processes may open it too: that is, if this is only a reader."""
        return self._folder.database if self._folder and not self._writable else None

    def close(self) -> None:
        try:
            if self._folder and self._writable:
                self.database.flush()
                self._handle.close()
                # RocksDB keeps its last log, often larger than all the data, until it is opened again.
                with suppress(OSError):
                    ox.Store(self._folder.database)
                self._folder.tidy()
        finally:
            self._handle.close()
            if self._folder:
                self._folder.close()
                self._folder = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def iris(self) -> list[URIRef]:
        """Return the IRIs of the documents, sorted."""
        contexts = self.database.quads_for_pattern(None, _IS_STRING, None)
        graphs = {quad.graph_name for quad in contexts}
        return sorted(URIRef(graph.value) for graph in graphs if isinstance(graph, ox.NamedNode))

    def find(self, name: str) -> URIRef:
        """Return a stored document's IRI, given that IRI or its end: "news/a.txt". Raises LookupError."""
        for iri in (name, DEFAULT_BASE + name, named_iri(name)):
            if self._holds(iri):
                return URIRef(iri)
        raise LookupError(f"the store has no document {name!r}; 'sanaphor documents list' shows those it has")

    def get(self, name: str) -> Document:
        """Return the stored document, equal to the one that was added. Raises LookupError."""
        graph = ox.NamedNode(self.find(name))
        return next(reader.documents(self.database.quads_for_pattern(None, None, None, graph)))

    def check_replaceable(self, document: Document) -> None:
        """Raise ValueError if `add` would refuse this document."""
        check_nothing_is_lost(self._stored(document_iri(document)), document)

    def add(self, document: Document, *, replace: bool = False) -> URIRef:
        """Store a document, in place of an earlier one with its IRI, and return that IRI.

        Without `replace`, raises ValueError if that would change the text or drop what an input gave.
        """
        self.check_writable()
        iri = document_iri(document)
        stored = self._stored(iri)
        if not replace:
            check_nothing_is_lost(stored, document)
        if stored != replaced(document, iri=iri):
            if self._undo:
                self._undo.remember(iri, stored)
            self._write(iri, document)
        return iri

    def remove(self, *names: str) -> list[URIRef]:
        """Remove all these documents or none, and return their IRIs. Raises LookupError."""
        self.check_writable()
        iris = list(dict.fromkeys(map(self.find, names)))
        self.database.update(" ; ".join(f"DROP GRAPH {ox.NamedNode(iri)}" for iri in iris))
        return iris

    @contextmanager
    def undo_on_error(self) -> Iterator[None]:
        """If the block raises an error, take back what it added or replaced; a new store is removed.

        Ctrl-C does not count as an error: the documents stored by then stay.
        """
        self._undo = changes = UndoLog()
        try:
            yield
        except Exception:
            self._take_back(changes)
            raise
        finally:
            self._undo = None
            changes.close()

    def keep(self) -> None:
        """Stop `undo_on_error` from removing a new store, since it now holds finished work."""
        self._is_new = False

    def scratch_folder(self) -> Path:
        """Return the folder in which a load keeps what it needs to resume."""
        if not self._folder:
            raise PermissionError("a store in memory cannot load files; use Sanaphor(store=DIR)")
        self._folder.scratch.mkdir(exist_ok=True)
        return self._folder.scratch

    def check_writable(self) -> None:
        if not self._writable:
            raise PermissionError("this is open for reading only; to change it, use Sanaphor(store=DIR)")

    def _holds(self, iri: str) -> bool:
        database = self.database
        try:
            graph = ox.NamedNode(iri)
        except ValueError:
            return False
        return next(database.quads_for_pattern(None, _IS_STRING, None, graph), None) is not None

    def _stored(self, iri: URIRef) -> Document | None:
        return self.get(iri) if self._holds(iri) else None

    def _take_back(self, changes: UndoLog) -> None:
        if self._is_new and self._folder:
            self._handle.close()
            self._folder.discard()
            self._folder = None
        else:
            for iri, document in changes:
                self._write(iri, document)

    def _write(self, iri: URIRef, document: Document | None) -> None:
        graph = ox.NamedNode(iri)
        if document is None:
            self.database.remove_graph(graph)
        elif self.database.contains_named_graph(graph):
            # Slower than loading, but the only way to drop and insert in one transaction.
            triples = " .\n".join(map(str, writer.triples(document)))
            self.database.update(f"DROP GRAPH {graph} ; INSERT DATA {{ GRAPH {graph} {{ {triples} }} }}")
        else:
            self.database.load(writer.HEADER + writer.turtle(document), ox.RdfFormat.TURTLE, to_graph=graph)
        self._writes += 1
        if self._writes % _FLUSH_EVERY == 0:
            self.database.flush()
