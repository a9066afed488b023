"""A store's corrections, and its corrected documents as they were added. Both lie apart from the results."""

import base64
import zlib
from collections import defaultdict
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.correction import Correction, from_json, to_json
from sanaphor.document import Document
from sanaphor.rdf import writer
from sanaphor.rdf.reading import reader
from sanaphor.store.changes.change import BOOKKEEPING, Change, Delta
from sanaphor.vocabulary import SANA

_NODE = "urn:sanaphor:correction:"
_CORRECTION, _LAST, _UNCORRECTED = map(ox.NamedNode, (SANA.correction, SANA.lastCorrection, SANA.uncorrected))


class Corrections:
    """The corrections of a store at one moment. `after` gives those of the next."""

    def __init__(self, database: ox.Store, by_number: dict[int, Correction], last_number: int) -> None:
        self._database, self.by_number, self.last_number = (
            database,
            dict(sorted(by_number.items())),
            last_number,
        )
        self.refusals = [correction for correction in self.by_number.values() if correction.refused]
        """Those that say of names, in any document, that they are not some entity."""
        self.renamings = [correction for correction in self.by_number.values() if correction.label]
        self._by_document: dict[str, list[Correction]] = defaultdict(list)
        for correction in self.by_number.values():
            for document in {place.document for place in correction.places}:
                self._by_document[document].append(correction)

    @classmethod
    def read(cls, database: ox.Store) -> "Corrections":
        stored = (from_json(quad.object.value)[0] for quad in _quads(database, None, _CORRECTION))
        last = max((int(quad.object.value) for quad in _quads(database, None, _LAST)), default=0)
        return cls(database, {correction.number: correction for correction in stored}, last)

    def after(self, change: Change) -> "Corrections":
        if not change.corrections:
            return self
        by_number = {number: c for number, c in (self.by_number | change.corrections).items() if c}
        return Corrections(self._database, by_number, max(self.last_number, *change.corrections))

    def in_document(self, iri: str) -> list[Correction]:
        """Return the corrections that have a place in this document, the oldest first."""
        return self._by_document.get(str(iri), [])

    def uncorrected(self, iri: URIRef) -> Document | None:
        """Return the document as it was added, if corrections have changed it since."""
        for quad in _quads(self._database, ox.NamedNode(iri), _UNCORRECTED):
            turtle = zlib.decompress(base64.b64decode(quad.object.value))
            return next(reader.documents(ox.parse(turtle, ox.RdfFormat.TURTLE)))
        return None

    def uncorrected_iris(self) -> list[str]:
        return [quad.subject.value for quad in _quads(self._database, None, _UNCORRECTED)]

    def write(self, change: Change, delta: Delta) -> None:
        """Put the triples of a change's corrections and uncorrected documents into the delta."""
        values: dict[tuple[ox.NamedNode, ox.NamedNode], str | int | None] = {
            (ox.NamedNode(f"{_NODE}{number}"), _CORRECTION): to_json([correction]) if correction else None
            for number, correction in change.corrections.items()
        }
        if change.corrections:
            values[BOOKKEEPING, _LAST] = max(self.last_number, *change.corrections)
        for iri, document in change.uncorrected.items():
            values[ox.NamedNode(iri), _UNCORRECTED] = _packed(document) if document else None
        for (subject, predicate), value in values.items():
            delta.remove_stored(self._database, BOOKKEEPING, subject, predicate)
            if value is not None:
                delta.add(BOOKKEEPING, [f"{subject} {predicate} {ox.Literal(value)}"])


def _quads(database: ox.Store, subject: ox.NamedNode | None, predicate: ox.NamedNode) -> Any:
    return list(database.quads_for_pattern(subject, predicate, None, BOOKKEEPING))


def _packed(document: Document) -> str:
    return base64.b64encode(zlib.compress((writer.HEADER + writer.turtle(document)).encode())).decode()
