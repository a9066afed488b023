"""Keeps the index of identities in step with a store, through kills, upgrades and lost files.

The database is the truth. Each of its transactions holds a change, the identities' triples that follow from
it, and a journal entry. The index is committed only now and then, and catches up from the journal.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import pyoxigraph as ox

from sanaphor.corpus.identities.bundles import Bundles, decode_record
from sanaphor.corpus.identities.index import Index
from sanaphor.corpus.identities.resolver import Earlier, Resolver
from sanaphor.corpus.identities.summaries import decode_summary, membership, redirection
from sanaphor.rdf.terms import quoted
from sanaphor.store.changes.change import BOOKKEEPING, IDENTITIES, Change, Delta
from sanaphor.store.changes.corrections import Corrections
from sanaphor.store.store import Store
from sanaphor.vocabulary import SANA

_ENTRY = ox.NamedNode(SANA.journalEntry)
_CHANGE = "urn:sanaphor:change:"
_FOLLOWED = ""
"""What the last journal entry says once the index has committed it. The earlier ones are deleted."""


class Keeper:
    """Follows a store's changes. A reader whose index is behind or missing gets a temporary one."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = RLock()
        self._current: tuple[Index, Bundles] | None = None
        self._serial = self._saved = 0
        store.follow_with(self)

    @contextmanager
    def opened(self) -> Iterator[tuple[Index, Bundles]]:
        """Yield the index, up to date, for this thread alone."""
        with self._lock:
            self._store.database  # noqa: B018  (It raises an error if the store is closed.)
            yield self._current or self._catch_up()

    @contextmanager
    def following(self, change: Change, corrections: Corrections, delta: Delta) -> Iterator[None]:
        with self.opened() as (index, bundles):
            documents = {str(iri): document for iri, document in change.documents.items()}
            entry = json.dumps([list(documents), list(change.corrections)])
            try:
                Resolver(self._store, index, bundles, corrections, delta).follow(
                    documents, change.corrections
                )
                delta.add(BOOKKEEPING, [_entry(self._serial + 1, entry)])
                yield
                self._serial += 1
            except BaseException:
                self.close()
                raise

    def save(self) -> None:
        with self._lock:
            if self._current and self._serial != self._saved:
                self._current[0].commit(self._serial)
                self._saved, delta = self._serial, Delta()
                delta.remove_stored(self._store.database, BOOKKEEPING, predicate=_ENTRY)
                delta.add(BOOKKEEPING, [_entry(self._serial, _FOLLOWED)])
                self._store.database.update(delta.sparql())

    def close(self) -> None:
        with self._lock:
            if self._current:
                self._current[0].close()
            self._current = None

    def rebuild(self) -> None:
        """Derive all identities again from the documents and the corrections. They keep their IRIs."""
        self._store.check_writable()
        with self._lock:
            self.close()
            self._catch_up(anew=True)

    def _catch_up(self, *, anew: bool = False) -> tuple[Index, Bundles]:
        store, is_writer = self._store, self._store.is_writable
        journal = {
            int(quad.subject.value.removeprefix(_CHANGE)): quad.object.value
            for quad in _quads(store, SANA.journalEntry, BOOKKEEPING)
        }
        self._serial = self._saved = last = max(journal, default=0)
        index = None if anew else Index.open(store.index_file, write=is_writer)
        serial = index.serial if index else None
        missed = [journal.get(number) for number in range((serial or 0) + 1, last + 1)] if index else []
        if index and serial == last:
            self._current = index, Bundles(index)
            return self._current
        can_follow = serial is not None and serial < last and all(missed)
        if index and can_follow:
            index = index if is_writer else index.private_copy()
            changes = [json.loads(entry or "") for entry in missed]
        else:
            if index:
                index.close()
            index = Index.create(store.index_file if is_writer else None)
            changes = [[[str(iri)], []] for iri in store.iris()]
        try:
            bundles = self._replay(index, changes)
            if is_writer:
                self._publish(index)
                store.database.flush()
                store.upgrade()
                index.commit(last)
        except BaseException:
            index.close()
            raise
        self._current = index, bundles
        return self._current

    def _replay(self, index: Index, changes: list[Any]) -> Bundles:
        store, bundles = self._store, Bundles(index)
        of_cluster = {q.subject.value: q.object.value for q in _quads(store, SANA.identity, IDENTITIES)}
        earlier = Earlier(of_cluster, set(of_cluster.values()))
        # The index may have anchors of a correction that is undone by now, and those must go first.
        undone = {number for _, numbers in changes for number in numbers} - store.corrections.by_number.keys()
        for iris, numbers in changes:
            resolver = Resolver(store, index, bundles, store.corrections, Delta(), earlier)
            resolver.follow({iri: store.stored(iri) for iri in iris}, {*numbers, *undone})
            undone = set()
        exists = "EXISTS (SELECT 1 FROM identities WHERE iri = ?{})"
        index.run_each(
            "INSERT OR IGNORE INTO redirects SELECT ?1, ?2 "
            f"WHERE {exists.format(2)} AND NOT {exists.format(1)}",
            ((q.subject.value, q.object.value) for q in _quads(store, SANA.mergedInto, IDENTITIES)),
        )
        return bundles

    def _publish(self, index: Index) -> None:
        """Make the graph of identities say what the index says, in one transaction."""
        delta = Delta()
        delta.remove_stored(self._store.database, IDENTITIES)
        delta.add(IDENTITIES, triples_of(index))
        self._store.database.update(delta.sparql())


def triples_of(index: Index) -> Iterator[str]:
    """Yield the whole graph of identities."""
    for iri, summary in index.run("SELECT iri, summary FROM identities"):
        yield from decode_summary(summary).triples(iri)
    records = (
        "SELECT iri, data, identity FROM records "
        "JOIN documents ON documents.id = document JOIN bundles ON bundles.id = bundle"
    )
    for document, data, identity in index.run(records):
        yield membership(document, decode_record(data), identity)
    yield from (redirection(*row) for row in index.run("SELECT iri, target FROM redirects"))


def _entry(serial: int, content: str) -> str:
    return f"<{_CHANGE}{serial}> {_ENTRY} {quoted(content)}"


def _quads(store: Store, predicate: str, graph: ox.NamedNode) -> Any:
    return store.database.quads_for_pattern(None, ox.NamedNode(predicate), None, graph)
