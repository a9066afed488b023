"""A KB in the default graph, and a named graph for each document and each of the user's own KB files."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace as replaced
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, Self, cast

import pyoxigraph as ox
from rdflib import DCTERMS, URIRef

from sanaphor.document import Document, Versions
from sanaphor.rdf.iris import DEFAULT_BASE, document_iri, document_name, named_iri
from sanaphor.rdf.reading.stored import stored_document
from sanaphor.store.changes.change import BOOKKEEPING, IDENTITIES, Change, Delta
from sanaphor.store.changes.corrections import Corrections
from sanaphor.store.changes.overwriting import changed_settings, check_nothing_is_lost
from sanaphor.store.changes.transaction import Transaction
from sanaphor.store.changes.undo import UndoLog
from sanaphor.store.disk.closing import clean_up
from sanaphor.store.disk.copying import copy_kb
from sanaphor.store.disk.handle import Handle
from sanaphor.store.documents import document_graphs
from sanaphor.store.folder import FORMAT, Folder
from sanaphor.store.version import set_kb_version
from sanaphor.views.nearest import nearest
from sanaphor.vocabulary import NIF, SANA

_IS_STRING = ox.NamedNode(NIF.isString)
# Unflushed writes are safe in the log, but every later opening has to replay them. Each flush makes RocksDB
# merge files, so this counts characters of RDF, and short documents do not cause more of that.
_FLUSH_AFTER = 15_000_000
_LONG_TEXT = 100_000
_BEING_REMOVED = ox.NamedNode(SANA.beingRemoved)
_VERSIONS = tuple(map(ox.NamedNode, (SANA.modelVersion, SANA.rulesVersion, SANA.kbVersion)))
_log = logging.getLogger(__name__)


class Follower(Protocol):
    """Keeps what is derived from the documents in step with them."""

    def following(
        self, change: Change, corrections: Corrections, delta: Delta
    ) -> AbstractContextManager[None]:
        """Add the derived triples to the delta. The block then writes the change, or raises an error."""

    def save(self) -> None:
        """Save its own files. It is called whenever the database has reached the disk."""

    def close(self) -> None: ...


class Store:
    """An open store. Each document is added, replaced or removed in one transaction."""

    def __init__(self, database: ox.Store, folder: Folder | None = None, *, writable: bool = False) -> None:
        self._handle = Handle(database)
        self._folder = folder
        self._writable = writable
        self._is_new = False
        self._unflushed = 0
        self._undo: UndoLog | None = None
        self._follower: Follower | None = None
        self._long: dict[ox.NamedNode, Document] = {}
        self._just_removed: set[str] = set()
        self._reported: set[str] = set()

    @classmethod
    def open(cls, path: Path, *, write: bool = False) -> Self:
        """Open a store that exists.

        Raises FileNotFoundError if there is none, ValueError if the folder is something else or of another
        format, and BlockingIOError if a writer holds it, or if `write` is asked and anyone does.
        """
        return cls._in_folder(Folder(path, write=write, create=False), write)

    @classmethod
    def open_or_create(cls, path: Path, template: Callable[[], Path] | None = None) -> Self:
        """Open a store for writing. A new one is empty, or has the KB of `template`'s database."""
        folder = Folder(path, write=True, create=True)
        if folder.is_complete:
            return cls._in_folder(folder, write=True)
        try:
            folder.clear()
            if template:
                copy_kb(template(), folder.database)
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

    @property
    def is_writable(self) -> bool:
        return self._writable

    @property
    def index_file(self) -> Path | None:
        """Where the index of identities lies, unless the store is in memory."""
        return self._folder.index if self._folder else None

    @cached_property
    def corrections(self) -> Corrections:
        return Corrections.read(self.database)

    def follow_with(self, follower: Follower) -> None:
        """Tell the follower of every later change. The store closes it."""
        self._follower = follower

    @property
    def lacks_identities(self) -> bool:
        """Whether it has documents, and has never been given identities: an older release wrote it."""
        has_index = self.index_file and self.index_file.exists()
        return not (has_index or self.database.contains_named_graph(IDENTITIES)) and bool(self.iris())

    def upgrade(self) -> None:
        """Mark a store of an older format as current, so that older releases no longer change it."""
        if self._folder and self._folder.format != FORMAT:
            self._folder.mark_complete()

    def flush(self) -> None:
        """Bring everything that has been written to the disk."""
        self.database.flush()
        self._unflushed = 0
        if self._follower:
            self._follower.save()

    def close(self) -> None:
        try:
            if self._folder and self._writable:
                self.flush()
                self.database.flush()
                self._handle.close()
                clean_up(self._folder)
        finally:
            self._handle.close()
            if self._follower:
                self._follower.close()
            if self._folder:
                self._folder.close()
                self._folder = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def iris(self) -> list[URIRef]:
        """Return the IRIs of the documents, sorted."""
        return sorted(URIRef(graph.value) for graph in document_graphs(self.database))

    def find(self, name: str) -> URIRef:
        """Return a stored document's IRI, given that IRI, its end ("news/a.txt") or its id.

        Raises LookupError, which names the nearest document.
        """
        if iri := self.iri_of(name):
            return iri
        near = nearest(name, map(document_name, self.iris()))
        advice = f"did you mean {near!r}?" if near else "'sanaphor documents list' shows those it has"
        raise LookupError(f"the store has no document {name!r}; {advice}")

    def iri_of(self, name: str) -> URIRef | None:
        """Return what `find` does, or None."""
        for iri in (name, DEFAULT_BASE + name, named_iri(name)):
            if self._holds(iri):
                return URIRef(iri)
        with suppress(ValueError):
            named = self.database.quads_for_pattern(None, ox.NamedNode(DCTERMS.identifier), ox.Literal(name))
            graphs = {quad.graph_name.value for quad in named if isinstance(quad.graph_name, ox.NamedNode)}
            if len(found := list(filter(self._holds, graphs))) == 1:
                return URIRef(found[0])
        return None

    def get(self, name: str) -> Document:
        """Return the stored document, equal to the one that was added. Raises LookupError."""
        graph = ox.NamedNode(self.find(name))
        kept = self._long
        if (document := kept.get(graph)) is None:
            document = stored_document(self.database, graph)
            # A book takes seconds to read, and a profile asks for it once for each page of sentences.
            if len(document.text) > _LONG_TEXT:
                kept.clear()
                kept[graph] = document
        return document

    def stored(self, iri: str) -> Document | None:
        """Return the document with this IRI, or None."""
        return self.get(iri) if self._holds(iri) else None

    def text_of(self, iri: str) -> str | None:
        """Return the text of the document with this IRI, or None. It is much quicker than `get`."""
        return self._value(iri, _IS_STRING)

    def versions_of(self, iri: str) -> Versions | None:
        """Return what annotated the document with this IRI. It is much quicker than `get`."""
        model, rules, kb = (self._value(iri, part) for part in _VERSIONS)
        return None if model is None else Versions(model, rules or "", kb or "")

    def check_replaceable(self, document: Document, versions: Versions | None = None) -> None:
        """Raise ValueError if `add` would refuse this document, once `versions` have annotated it."""
        check_nothing_is_lost(self.stored(document_iri(document)), document, versions or document.versions)

    def add(self, document: Document, *, replace: bool = False, along: Change | None = None) -> URIRef:
        """Store a document, in place of an earlier one with its IRI, and return that IRI.

        Without `replace`, raises ValueError if that would change the text, or drop what an input or an
        earlier setting gave. The changes in `along` are made in the same transaction.
        """
        self.check_writable()
        iri, change = document_iri(document), along or Change()
        stored = self.stored(iri)
        if not replace:
            check_nothing_is_lost(stored, document, document.versions)
        for setting in changed_settings(stored.versions if stored else None, document.versions):
            if setting not in self._reported:
                self._reported.add(setting)
                _log.warning("in stored documents such as <%s>, %s", iri, setting)
        if change.corrections or change.uncorrected or stored != replaced(document, iri=iri):
            change.documents[iri] = document
            self.commit(change)
        return iri

    def remove(self, *names: str, erase: bool = True) -> list[URIRef]:
        """Remove these documents with their corrections, and return their IRIs.

        With `erase`, closing the store writes its documents anew, so that no file keeps the removed words.
        Raises LookupError, and removes none, if one of them is not there.
        """
        self.check_writable()
        spellings = ((name, {name, DEFAULT_BASE + name, str(named_iri(name))}) for name in map(str, names))
        left = (name for name, iris in spellings if iris.isdisjoint(self._just_removed))
        iris = list(dict.fromkeys(map(self.find, left)))
        self._just_removed.clear()
        if erase and self._folder:
            self._folder.erasing_is_due.touch()
        if len(iris) == 1:
            self._remove_one(iris[0])
            return iris
        # One transaction for all would take quadratic time. This note makes the removal happen whole.
        self.database.extend(
            ox.Quad(BOOKKEEPING, _BEING_REMOVED, ox.NamedNode(iri), BOOKKEEPING) for iri in iris
        )
        self.finish_removal()
        self._just_removed.clear()
        return iris

    def finish_removal(self) -> None:
        """Remove the documents of a removal that has begun. The command that began it may then run again."""
        notes: Any = list(self.database.quads_for_pattern(BOOKKEEPING, _BEING_REMOVED, None, BOOKKEEPING))
        for note in notes:
            iri = URIRef(note.object.value)
            if self._holds(iri):
                self._remove_one(iri)
            self._just_removed.add(str(iri))
        if notes:
            self.database.update(f"DELETE WHERE {{ GRAPH {BOOKKEEPING} {{ ?all {_BEING_REMOVED} ?each }} }}")

    def commit(self, change: Change) -> None:
        """Make the whole change, with what the follower derives from it, in one transaction."""
        self.check_writable()
        if self._undo:
            self._undo.remember(self._opposite(change))
        transaction = Transaction(self.database, change.documents)
        delta = transaction.delta
        self.corrections.write(change, delta)
        if self._follower is None and self._folder:
            self._folder.remove_index()
        corrections = self.corrections.after(change)
        try:
            with self._follower.following(change, corrections, delta) if self._follower else nullcontext():
                self._unflushed += transaction.write()
                self.corrections = corrections
        except BaseException:
            # An interruption may have come just before the write, or just after it.
            del self.corrections
            raise
        finally:
            self._long = {}
        if self._unflushed > _FLUSH_AFTER:
            self.flush()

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

    def _value(self, iri: str, predicate: ox.NamedNode) -> str | None:
        quads: Any = self.database.quads_for_pattern(None, predicate, None, ox.NamedNode(iri))
        return next((str(quad.object.value) for quad in quads), None)

    def _remove_one(self, iri: URIRef) -> None:
        remaining = {each.number: each.without(iri) for each in self.corrections.in_document(iri)}
        self.commit(Change({iri: None}, remaining, {iri: None}))

    def _opposite(self, change: Change) -> Change:
        return Change(
            {iri: self.stored(iri) for iri in change.documents},
            {number: self.corrections.by_number.get(number) for number in change.corrections},
            {iri: self.corrections.uncorrected(iri) for iri in change.uncorrected},
        )

    def _take_back(self, opposites: UndoLog) -> None:
        self._undo = None
        if self._is_new and self._folder:
            self._handle.close()
            if self._follower:
                self._follower.close()
            self._folder.discard()
            self._folder = None
        else:
            for opposite in opposites:
                self.commit(opposite)
