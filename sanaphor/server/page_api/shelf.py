"""The documents that the page reads: those of the store, and those that were pasted or dropped.

The latest stay in memory, so that explaining a mention neither annotates nor loads its text again.
The browser keeps what was pasted and its corrections, and sends it again if it has been forgotten here.
"""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import replace
from threading import Condition

from cachetools import LRUCache, cached
from fastapi import HTTPException
from pydantic import BaseModel

from sanaphor.api import Sanaphor
from sanaphor.correction import Correction, from_json
from sanaphor.document import Document
from sanaphor.pipeline import LONGEST_TEXT, check_text
from sanaphor.rdf.iris import document_iri
from sanaphor.views.html.article import Article

_OVERHEAD = 1_000
"""What each document counts for, in characters, besides its text."""
_MOST_UPLOADED = 100_000_000
_MOST_ANNOTATED = LONGEST_TEXT + 1_000_000


class Selection(BaseModel):
    """Names a set of documents: some uploads, or else the store."""

    upload: list[str] = []
    rules: str | None = None
    corrections: str = "[]"
    """Those of the uploads, as JSON."""

    def corrections_of(self, iri: str) -> tuple[Correction, ...]:
        return tuple(c for c in from_json(self.corrections) if {p.document for p in c.places} <= {"", iri})


class Shelf:
    def __init__(self, corpus: Sanaphor, annotator: Callable[[str | None], Sanaphor]) -> None:
        self._corpus, self._annotator = corpus, annotator
        self._secret, self._turn = secrets.token_bytes(), Condition()
        self._changes = self._additions = 0
        self._uploads = LRUCache[str, dict[str, Document]](_MOST_UPLOADED, getsizeof=_upload_size)
        articles = LRUCache[object, Article](_MOST_ANNOTATED, getsizeof=lambda a: _size(a.document))
        # With a condition, a second request for a book waits for the first, and does not annotate it too.
        self._article = cached(articles, key=lambda key, _: key, condition=self._turn)(_made)
        self._stored = cached(LRUCache(1), condition=self._turn)(lambda _: list(map(str, corpus.documents())))
        # List the documents now, to spare the first visitor the wait.
        self._stored(self._additions)

    def outdate(self, *, only_corrected: bool) -> None:
        """Note that the store has changed. If it was only corrected, it has the same list of documents."""
        self._changes += 1
        self._additions += not only_corrected

    def add_upload(self, request: bytes, documents: list[Document]) -> str:
        """Keep the documents that were read from a request. The same request always gets the same key."""
        for document in documents:
            check_text(document)
        key = hmac.new(self._secret, request, "sha256").hexdigest()[:32]
        upload = {str(document_iri(document)): document for document in documents}
        if _upload_size(upload) > _MOST_UPLOADED:
            raise ValueError(f"it holds {len(upload):,} documents, which is too much for the page; split it")
        with self._turn:
            self._uploads[key] = upload
        return key

    def iris(self, selection: Selection) -> list[str]:
        if not selection.upload:
            return self._stored(self._additions)
        return list(dict.fromkeys(iri for key in selection.upload for iri in self._upload(key)))

    def text(self, selection: Selection, iri: str) -> str:
        """Return a document's text, without annotating or loading the rest of it."""
        if selection.upload:
            return self._source(selection, iri)[1].text
        return self._corpus.store.text_of(iri) or ""

    def article(self, selection: Selection, iri: str) -> Article:
        """Return a document ready to be shown. An upload is annotated with its corrections."""
        if not selection.upload:
            stored = self._corpus.store.find(iri)
            return self._article((stored, self._changes), lambda: self._load(stored))
        key, source = self._source(selection, iri)
        corrections, nlp = selection.corrections_of(iri), self._annotator(selection.rules)
        corrected = replace(source, corrections=(*source.corrections, *corrections))
        return self._article((key, iri, nlp, corrections), lambda: nlp.annotate(corrected))

    def keep_corrected(self, selection: Selection, document: Document, correction: Correction) -> None:
        """Keep an upload's document that has just had one more correction, since the page will ask for it."""
        iri = str(document.iri)
        corrections, nlp = (*selection.corrections_of(iri), correction), self._annotator(selection.rules)
        self._article((self._source(selection, iri)[0], iri, nlp, corrections), lambda: document)

    def _load(self, name: str) -> Document:
        document = self._corpus.get(name)
        own = self._corpus.store.corrections.in_document(str(document.iri))
        return replace(document, corrections=tuple(own))

    def _source(self, selection: Selection, iri: str) -> tuple[str, Document]:
        for key in selection.upload:
            if document := self._upload(key).get(iri):
                return key, document
        raise LookupError("these files hold no such document; choose one from their list")

    def _upload(self, key: str) -> dict[str, Document]:
        with self._turn:
            if (upload := self._uploads.get(key)) is None:
                raise HTTPException(410, "the server no longer holds this text; reload the page")
            return upload


def _made(_key: object, document: Callable[[], Document]) -> Article:
    return Article(document())


def _size(document: Document) -> int:
    return len(document.text) + _OVERHEAD


def _upload_size(upload: dict[str, Document]) -> int:
    return sum(map(_size, upload.values())) + _OVERHEAD
