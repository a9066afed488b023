"""Remembers the documents that a command replaces, so that an error can restore them."""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from rdflib import URIRef

from sanaphor.document import Document

_BYTES_IN_MEMORY = 1 << 23


class UndoLog:
    """The earlier documents. They go to a temporary file, since a run may replace a whole corpus."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._places: dict[URIRef, int] = {}

    def remember(self, iri: URIRef, document: Document | None) -> None:
        """Keep the document that the IRI had, or None if it was new. Only the first call for it counts."""
        if iri not in self._places:
            place = self._file.tell()
            pickle.dump(document, self._file)
            self._places[iri] = place

    def __iter__(self) -> Iterator[tuple[URIRef, Document | None]]:
        for iri, place in self._places.items():
            self._file.seek(place)
            yield iri, pickle.load(self._file)

    def close(self) -> None:
        self._file.close()
