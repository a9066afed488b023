"""Stores documents and corrections so that each document obeys the corrections that concern it."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from rdflib import URIRef

from sanaphor.corpus.corrections.contradictions import check_consistent, check_one_link_each
from sanaphor.corpus.corrections.editing import edited
from sanaphor.corpus.corrections.hand_edits import cluster_edits, link_edits
from sanaphor.corpus.directory import Directory
from sanaphor.corrected import is_refused, spans_of
from sanaphor.correction import Correction, CorrectionKind
from sanaphor.document import Document, Versions
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.types.classes import most_specific
from sanaphor.rdf.iris import document_iri
from sanaphor.store.changes.change import Change
from sanaphor.store.changes.corrections import Corrections
from sanaphor.store.changes.overwriting import check_settings_are_kept

_ABOUT_IDENTITIES = (CorrectionKind.MERGE, CorrectionKind.SEPARATE, CorrectionKind.RENAME)
_MOST_EDITS = 200
_log = logging.getLogger(__name__)


class Annotator(Protocol):
    @property
    def versions(self) -> Versions: ...

    def annotate(self, document: Document) -> Document: ...


class Corrector:
    """Without an `annotator`, corrections are made by editing the results alone."""

    def __init__(self, directory: Directory, annotator: Annotator | None = None) -> None:
        self._directory, self._store, self.annotator = directory, directory.store, annotator

    def annotate(self, document: Document) -> Document:
        """Annotate a document as its own corrections, and those in the store, want it."""
        assert self.annotator
        stored = _concerning(self._store.corrections, str(document.iri))
        corrections = tuple(dict.fromkeys((*stored, *_placed(document))))
        if not corrections:
            return self.annotator.annotate(document)
        result = self.annotator.annotate(replace(document, corrections=corrections))
        return replace(
            edited(replace(result, corrections=corrections), self._types), corrections=document.corrections
        )

    def add(self, document: Document, *, overwrite: bool = False) -> URIRef:
        """Store a document with the corrections that it brings, and make it obey those of the store."""
        store, iri = self._store, document_iri(document)
        store.check_writable()
        document, stored = replace(document, iri=iri), store.stored(iri)
        was_corrected = _editing(store.corrections, iri)
        edits = list(link_edits(document, stored))
        # Under other corrections than the store's, its clusters may differ without any edit.
        if _only_about(_placed(document), iri) == _only_about(store.corrections.in_document(iri), iri):
            edits += _if_few(list(cluster_edits(document, stored)), iri)
        change = self._with_new([*_placed(document), *edits])
        corrections = _concerning(store.corrections.after(change), iri)
        result = edited(replace(document, corrections=corrections), self._types) if corrections else document
        if edits:
            if stored and stored.text == document.text and not was_corrected:
                change.uncorrected[iri] = stored
        elif corrections and result != document:
            change.uncorrected[iri] = replace(document, corrections=())
        elif (
            stored
            and (stored.text != document.text or not corrections)
            and store.corrections.uncorrected(iri)
        ):
            change.uncorrected[iri] = None
        self._recorrect(
            change, self._documents_touched(filter(None, change.corrections.values())) - {iri}, None
        )
        store.add(result, replace=overwrite, along=change)
        _warn(result, corrections, edits)
        return iri

    def record(self, corrections: Iterable[Correction]) -> list[Correction]:
        """Make these corrections in one transaction, and return them with their numbers."""
        self._store.check_writable()
        corrections = list(corrections)
        change = self._with_new(corrections)
        if change.corrections:
            self._recorrect(change, self._documents_touched(filter(None, change.corrections.values())), None)
            self._commit(change)
        numbered = {correction: correction for correction in self._store.corrections.by_number.values()}
        return [numbered[correction] for correction in corrections]

    def undo(self, number: int) -> Correction:
        self._store.check_writable()
        if not (correction := self._store.corrections.by_number.get(number)):
            raise LookupError(
                f"there is no correction {number}; 'sanaphor corrections list' shows those there are"
            )
        change = Change(corrections={number: None})
        self._recorrect(change, self._documents_touched([correction]), correction)
        self._commit(change)
        return correction

    def _commit(self, change: Change) -> None:
        # After a kill, the index then has only this change to catch up with, and comes to the same result.
        self._store.flush()
        self._store.commit(change)
        self._store.flush()

    def _with_new(self, corrections: list[Correction]) -> Change:
        """Return the change that adds the new ones. Each keeps its number if that is free."""
        change, stored = Change(), self._store.corrections
        if not corrections:
            return change
        known, last = dict.fromkeys(stored.by_number.values()), stored.last_number
        for correction in corrections:
            if correction not in known:
                check_consistent(list(known), correction)
                is_free = correction.number > 0 and correction.number not in {
                    *stored.by_number,
                    *change.corrections,
                }
                number = correction.number if is_free else last + 1
                change.corrections[number] = correction = replace(correction, number=number)
                known[correction], last = None, max(last, number)
        return change

    def _documents_touched(self, corrections: Iterable[Correction]) -> set[URIRef]:
        """Return the stored documents whose results may depend on these corrections."""
        iris: set[str] = set()
        for correction in corrections:
            if correction.kind not in _ABOUT_IDENTITIES:
                iris.update(place.document for place in correction.mentions)
            if correction.refused:
                iris.update(self._documents_refusing(correction, correction.refused))
        return {URIRef(iri) for iri in iris if self._store.text_of(iri) is not None}

    def _documents_refusing(self, correction: Correction, entity: str) -> Iterable[str]:
        """Return the documents that link to the entity, or that have one of the refused names."""
        directory = self._directory
        words = {word for name in correction.names for word in name.split()[-1:]}
        named = (identity for word in words for identity in directory.ranked(search=word))
        refusing = {i for i in named if any(is_refused([correction], name, entity) for name in i.names)}
        for identity in refusing.union(filter(None, [directory.by_iri(entity)])):
            yield from map(str, identity.documents)
        # A concept has no name, so it can be found only by what it was.
        yield from self._store.corrections.uncorrected_iris() if not refusing else ()

    def _recorrect(self, change: Change, iris: set[URIRef], undone: Correction | None) -> None:
        """Put into the change each document as the corrections will then want it."""
        before, after = self._store.corrections, self._store.corrections.after(change)
        for iri in sorted(iris):
            stored, original = self._store.get(iri), before.uncorrected(iri)
            for new in filter(None, change.corrections.values()):
                check_one_link_each(stored, before.in_document(iri), new)
            if not (original or undone or _editing(before, iri)):
                original = stored
            corrections = _concerning(after, iri)
            if not undone and all(_only_relinks(stored, new) for new in change.corrections.values() if new):
                result = edited(replace(stored, corrections=corrections), self._types)
            else:
                result = self._corrected(stored, original, corrections, undone, is_one_of_many=len(iris) > 1)
            if result != stored or before.in_document(iri) != after.in_document(iri):
                change.documents[iri] = result
                is_as_added = result == original and not _editing(after, iri)
                change.uncorrected[iri] = None if is_as_added else original

    def _corrected(
        self,
        stored: Document,
        original: Document | None,
        corrections: tuple[Correction, ...],
        undone: Correction | None,
        *,
        is_one_of_many: bool,
    ) -> Document:
        """Annotate again where only the corrections would change the results. Otherwise edit those."""
        start = original if original and original.versions == stored.versions else None
        if (
            start
            and undone
            and undone.refused
            and all(str(c.entity) != undone.refused for c in start.clusters)
        ):
            start = None
        annotator = self.annotator if stored.versions else None
        is_needed = undone and not start
        is_wanted = not is_one_of_many and any(_edits(each, str(stored.iri)) for each in corrections)
        if annotator and (is_needed or (is_wanted and annotator.versions == stored.versions)):
            check_settings_are_kept(str(stored.iri), stored.versions, annotator.versions)
            start = annotator.annotate(replace(original or stored, corrections=corrections))
        return edited(replace(start or stored, corrections=corrections), self._types)

    def _types(self, entity: URIRef) -> tuple[URIRef, ...]:
        kb = LocalKB(self._store.database)
        classes = found.types if (found := kb.entities([entity]).get(entity)) else ()
        above = kb.ancestors(classes)
        coarse = sorted(
            {kb.coarse[upper] for class_ in classes for upper in above[class_] if upper in kb.coarse}
        )
        return (*(c for c in most_specific(classes, lambda a, b: b in above[a]) if c not in coarse), *coarse)


def _if_few(edits: list[Correction], iri: str) -> list[Correction]:
    """Very many differences are a program's work, such as a filter's, and are not meant as corrections."""
    if len(edits) <= _MOST_EDITS:
        return edits
    _log.warning(
        "the clusters of <%s> differ from the stored ones in %s places, which is too many to keep as "
        "corrections; annotating it again will undo that",
        iri,
        len(edits),
    )
    return []


def _warn(document: Document, corrections: tuple[Correction, ...], edits: list[Correction]) -> None:
    for correction in corrections:
        about = correction.number, document.iri, str(correction)[:-1]
        own = (place for place in correction.places if place.document == str(document.iri))
        if correction in edits:
            _log.warning("what was edited by hand is kept as correction %s, in <%s>: %s", *about)
        elif not all(place.span_in(document.text) for place in own):
            _log.warning(
                "correction %s no longer fits the text of <%s> (%s); make it again, or undo it", *about
            )


def _only_relinks(document: Document, correction: Correction) -> bool:
    """Whether it leaves the document's clusters as they are, so that the model need not run."""
    regrouping = (CorrectionKind.TOGETHER, CorrectionKind.APART, CorrectionKind.NO_MENTION)
    spans = set(spans_of(document, correction.mentions))
    others = (c for c in document.clusters if spans.isdisjoint(mention.span for mention in c.mentions))
    return correction.kind not in regrouping and not any(str(c.entity) == correction.entity for c in others)


def _edits(correction: Correction, iri: str) -> bool:
    """Whether the correction names mentions in this document whose results it changes."""
    is_about_results = correction.kind not in _ABOUT_IDENTITIES
    return is_about_results and any(place.document == str(iri) for place in correction.mentions)


def _only_about(corrections: Iterable[Correction], iri: str) -> set[Correction]:
    """Return those that change this document and name no other. Its export always carries them."""
    return {c for c in corrections if _edits(c, iri) and {p.document for p in c.places} == {str(iri)}}


def _editing(corrections: Corrections, iri: str) -> bool:
    return any(_edits(correction, iri) for correction in corrections.in_document(iri))


def _concerning(corrections: Corrections, iri: str) -> tuple[Correction, ...]:
    own = corrections.in_document(iri)
    numbers = {correction.number for correction in own}
    return (*own, *(correction for correction in corrections.refusals if correction.number not in numbers))


def _placed(document: Document) -> list[Correction]:
    """Return the corrections that a document brings, with its IRI in each place that has none."""
    iri = str(document.iri)
    return [
        replace(
            correction,
            mentions=tuple(replace(place, document=place.document or iri) for place in correction.mentions),
            others=tuple(replace(place, document=place.document or iri) for place in correction.others),
        )
        for correction in document.corrections
    ]
