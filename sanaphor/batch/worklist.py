"""Reads and checks all input before any is annotated, and sets aside what a store holds already."""

import json
import pickle
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.metadata import version
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Document
from sanaphor.files.reading import Inputs
from sanaphor.files.sources import Source
from sanaphor.formats.json.records import to_record
from sanaphor.rdf.iris import document_iri
from sanaphor.store.stamps import read_stamps, write_stamp
from sanaphor.store.store import Store

_BYTES_IN_MEMORY = 1 << 25


class _Stamp(NamedTuple):
    document: str
    """A hash of the document as it was read, and of the settings."""
    file: str = "-"
    """The same for its whole file. A file that had a problem has none, so that each run names the problem."""
    siblings: str = "0"
    """How many documents the file gave."""


class Stamps:
    """Knows which files and documents a store has from a run of this release with these `settings`."""

    def __init__(self, store: Store, settings: object) -> None:
        self._store, self._settings = store, repr((version("sanaphor"), settings))
        self._stored = {iri: _Stamp(*stamp.split()[:3]) for iri, stamp in read_stamps(store).items()}
        self._by_file: dict[str, list[URIRef]] = {}
        for iri, stamp in self._stored.items():
            self._by_file.setdefault(stamp.file, []).append(iri)

    def hashed(self, content: str) -> str:
        return sha256(f"{self._settings}{content}".encode(errors="surrogatepass")).hexdigest()[:32]

    def whole_file(self, digest: str) -> list[URIRef]:
        """Return the documents of the file with this hash, or none unless all of them are stored."""
        iris = self._by_file.get(digest, [])
        return iris if iris and self._stored[iris[0]].siblings == str(len(iris)) else []

    def has_document(self, iri: URIRef, digest: str) -> bool:
        return iri in self._stored and self._stored[iri].document == digest

    def write(self, iri: URIRef, stamp: _Stamp) -> None:
        write_stamp(self._store, iri, " ".join(stamp))


class Worklist:
    """The documents that are still to be done. They wait in a temporary file, so no input is parsed twice.

    `check` raises ValueError for a document that cannot be used. With `stamps` and `skip`, the files and
    documents that are stored already are only counted.
    """

    def __init__(
        self,
        inputs: Inputs,
        check: Callable[[Document], object] = lambda _: None,
        stamps: Stamps | None = None,
        *,
        skip: bool = False,
    ) -> None:
        self._inputs, self._check, self._stamps = inputs, check, stamps
        self._known = stamps if skip else None
        self._waiting = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._new_stamps: dict[URIRef, _Stamp] = {}
        self.sizes: list[int] = []
        """The length of each waiting document's text."""
        self.unchanged = 0

    def fill(self, on_position: Callable[[int], object] = lambda _: None) -> None:
        """Read the inputs. Raises ValueError if a named file is bad, or if all that there was is left out."""
        position = 0
        for source in self._inputs.sources:
            self._take(source)
            on_position(position := position + source.size)
        if not (self.sizes or self.unchanged):
            self._inputs.check_nothing_is_left_out()

    def __iter__(self) -> Iterator[Document]:
        self._waiting.seek(0)
        return (pickle.load(self._waiting) for _ in self.sizes)

    def mark_stored(self, document: Document) -> None:
        """Stamp a document of this list once it is in the store."""
        if self._stamps:
            self._stamps.write(iri := document_iri(document), self._new_stamps.pop(iri))

    def close(self) -> None:
        self._waiting.close()

    def _take(self, source: Source) -> None:
        stamps = self._stamps
        digest = stamps and (content := self._inputs.digest(source)) and stamps.hashed(content)
        if self._known and digest and (iris := self._known.whole_file(digest)):
            for iri in iris:
                self._inputs.claim(iri, source)
            self.unchanged += len(iris)
            return
        new, old = self._take_documents(source)
        self.unchanged += len(old)
        if stamps:
            is_whole = digest and source.path not in self._inputs.left_out
            file = (str(digest), str(len(new) + len(old))) if is_whole else ()
            self._new_stamps |= {iri: _Stamp(own, *file) for iri, own in new.items()}
            for iri, own in old.items() if is_whole else ():
                stamps.write(iri, _Stamp(own, *file))

    def _take_documents(self, source: Source) -> tuple[dict[URIRef, str], dict[URIRef, str]]:
        """List the file's documents. Return the hashes of those, and of the ones stored already."""
        new: dict[URIRef, str] = {}
        old: dict[URIRef, str] = {}
        errors = []
        for document in self._inputs.documents_of(source):
            iri = document_iri(document)
            digest = self._stamps.hashed(json.dumps(to_record(document), default=str)) if self._stamps else ""
            if self._known and self._known.has_document(iri, digest):
                old[iri] = digest
                continue
            try:
                self._check(document)
            except ValueError as error:
                errors.append(error)
                continue
            new[iri] = digest
            pickle.dump(document, self._waiting)
            self.sizes.append(len(document.text))
        for refusal in errors:
            self._inputs.refuse(source, refusal, is_among_good=bool(new or old))
        return new, old
