"""The calls of `Sanaphor` on identities and corrections."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import RLock
from typing import Unpack

from sanaphor.corpus.corrections import making
from sanaphor.corpus.corrections.contradictions import check_consistent, check_one_link_each
from sanaphor.corpus.corrections.corrector import Corrector
from sanaphor.corpus.corrections.making import Choice
from sanaphor.corpus.directory import Directory, Who
from sanaphor.corpus.explaining import Subject, explain_identity
from sanaphor.corpus.profile import Identity
from sanaphor.corpus.review import Question, questions
from sanaphor.correction import Correction
from sanaphor.document import Document, Span
from sanaphor.store.store import Store
from sanaphor.views.explanation import Explanation
from sanaphor.views.references import MentionReference


class CorpusCalls:
    """Each call that corrects is one transaction, and is on the disk when it returns.

    It returns the `Correction`, with its number. It raises LookupError for an unknown document, mention or
    identity, or a name that fits several, and ValueError if it contradicts an earlier correction.
    """

    def __init__(self, store: Store) -> None:
        self.store, self._directory = store, Directory(store)
        self._corrector, self._writing = Corrector(self._directory), RLock()

    def entities(
        self, type: str | None = None, search: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[Identity]:
        """Return the store's identities, the most mentioned first.

        `type` is "person", "organisation", "place" or "other".
        Each word of `search` must begin a word of a name.

        >>> for text in ("Orla Penhale spoke.", "Orla Penhale met Piran Trewin."):
        ...     iri = nlp.add(nlp.annotate(text))
        >>> [(person.label, person.document_count) for person in nlp.entities(type="person")]
        [('Orla Penhale', 2), ('Piran Trewin', 1)]
        """
        return self._directory.ranked(type, search, limit, offset)

    def count_entities(self, type: str | None = None, search: str | None = None) -> int:
        """Return how many identities `entities` would give with no limit.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale met Piran Trewin."))
        >>> nlp.count_entities(search="pen")
        1
        """
        return self._directory.count(type, search)

    def entity(self, who: Who) -> Identity:
        """Return an identity, by its IRI or a name. Raises LookupError if none fits, or several.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale resigned. She was tired."))
        >>> [sentence.text for sentence in nlp.entity("Penhale").sentences()]
        ['Orla Penhale resigned.', 'She was tired.']
        """
        return self._directory.find(who)

    def identities_in(self, document: str) -> dict[Span, Identity]:
        """Return the identities of a stored document's clusters, by the span of each one's first mention.

        >>> nlp.identities_in(nlp.add(nlp.annotate("Orla Penhale spoke.")))
        {(0, 12): Identity('Orla Penhale', 'urn:sanaphor:entity:orla-penhale')}
        """
        return self._directory.in_document(self.store.find(document))

    def explain_identity(self, a: Subject, b: Subject) -> Explanation:
        """Say why two things are one identity, or are two. Each is an identity, or a document and a mention.

        >>> a, b = (nlp.add(nlp.annotate(f"Orla Penhale {verb}.")) for verb in ("spoke", "left"))
        >>> nlp.explain_identity((a, (0, 12)), (b, (0, 12))).sections["Why"][0].text
        'Both have the name “Orla Penhale”, which is rare, and nothing tells them apart.'
        """
        return explain_identity(self._directory, a, b)

    def review(self, limit: int | None = 25, offset: int = 0) -> list[Question]:
        """Return the doubtful links and the identities that may be one, those with the most mentions first.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale met Piran Trewin."))
        >>> nlp.review()
        []
        """
        return questions(self._directory, limit, offset)

    def correct(self, document: str, span: MentionReference, **choice: Unpack[Choice]) -> Correction:
        """Correct one mention of a stored document. Give exactly one keyword.

        `entity` is an IRI, an identity's name, or None for no link; it holds for the mention's whole cluster.
        `together` and `apart` take another mention. `no_mention=True` drops this one, and `someone_else=True`
        takes its cluster out of its identity.

        >>> iri = nlp.add(nlp.annotate("Barack Obama spoke."))
        >>> print(nlp.correct(iri, (0, 12), entity=None))
        “Barack Obama” (0:12) has no link.
        >>> print(nlp.get(iri).clusters[0].entity)
        None
        """
        with self._changing():
            return self._record(making.of_mention(self.store.get(document), span, self._directory, **choice))

    def corrected(self, document: Document, span: MentionReference, **choice: Unpack[Choice]) -> Document:
        """Return an annotated document with one more correction, as in `correct`. Nothing is stored.

        The result carries its corrections: `annotate` obeys them, and `add` keeps them.

        >>> document = nlp.corrected(nlp.annotate("Barack Obama spoke."), (0, 12), entity="urn:staff:17")
        >>> print(document.clusters[0].entity, len(document.corrections))
        urn:staff:17 1
        """
        correction = making.of_mention(document, span, None, **choice)
        check_consistent(document.corrections, correction)
        check_one_link_each(document, document.corrections, correction)
        corrections = tuple(dict.fromkeys((*document.corrections, correction)))
        return self._corrector.annotate(replace(document, corrections=corrections))

    def merge_entities(self, *whos: Who) -> Correction:
        """Say that these identities are one. If one of them is linked, the others take its link.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale spoke.")), nlp.add(nlp.annotate("Orla Trewin left."))
        >>> correction = nlp.merge_entities("Orla Penhale", "Orla Trewin")
        >>> nlp.entity("Orla Trewin").names
        ('Orla Penhale', 'Orla Trewin')
        """
        with self._changing():
            return self._record(making.merging(self._directory, whos))

    def separate_entities(self, a: Who, b: Who) -> Correction:
        """Say that two identities are not one, so that no later document joins them.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale met Piran Trewin."))
        >>> print(nlp.separate_entities("Orla Penhale", "Piran Trewin"))
        “Orla Penhale” and “Piran Trewin” are two identities.
        """
        with self._changing():
            return self._record(making.separating(self._directory, a, b))

    def link_entity(self, who: Who, iri: str) -> Correction:
        """Link every cluster of an identity to an entity. A link that it had before is refused from now on.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale spoke."))
        >>> correction = nlp.link_entity("Orla Penhale", "https://example.org/staff/17")
        >>> print(nlp.get(iri).clusters[0].entity)
        https://example.org/staff/17
        """
        with self._changing():
            return self._record(making.linking(self._directory, who, iri))

    def unlink_entity(self, who: Who) -> Correction:
        """Say that an identity's names never mean the entity that it is linked to, also in later documents.

        >>> iri = nlp.add(nlp.annotate("Barack Obama spoke."))
        >>> correction = nlp.unlink_entity("Barack Obama")
        >>> print(nlp.annotate("Barack Obama left.").clusters[0].entity)
        None
        >>> correction = nlp.undo(correction.number)
        """
        with self._changing():
            return self._record(making.unlinking(self._directory, who))

    def rename_entity(self, who: Who, name: str) -> Correction:
        """Choose an identity's label. Its IRI and its other names stay.

        >>> iri = nlp.add(nlp.annotate("Orla Penhale spoke."))
        >>> correction = nlp.rename_entity("Orla Penhale", "Orla M. Penhale")
        >>> nlp.entity("Penhale").label
        'Orla M. Penhale'
        """
        with self._changing():
            return self._record(making.renaming(self._directory, who, name))

    def corrections(self) -> list[Correction]:
        """Return the store's corrections, the oldest first.

        >>> correction = nlp.correct(nlp.add(nlp.annotate("Barack Obama spoke.")), (0, 12), no_mention=True)
        >>> nlp.corrections() == [correction]
        True
        """
        return list(self.store.corrections.by_number.values())

    def undo(self, number: int) -> Correction:
        """Take back the correction with this number, and return it.

        >>> iri = nlp.add(nlp.annotate("Barack Obama spoke."))
        >>> correction = nlp.undo(nlp.correct(iri, (0, 12), entity=None).number)
        >>> print(nlp.get(iri).clusters[0].entity)
        http://dbpedia.org/resource/Barack_Obama
        """
        with self._changing():
            return self._corrector.undo(number)

    def import_corrections(self, corrections: Iterable[Correction]) -> list[Correction]:
        """Make another store's corrections, all or none. One waits for its document if that is not here yet.

        >>> iri = nlp.add(nlp.annotate("Barack Obama spoke."))
        >>> correction = nlp.undo(nlp.correct(iri, (0, 12), entity=None).number)
        >>> nlp.import_corrections([correction]) == nlp.corrections()
        True
        """
        with self._changing():
            return self._corrector.record(corrections)

    def _record(self, correction: Correction) -> Correction:
        return self._corrector.record([correction])[0]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Let one thread at a time change the store."""
        self.store.check_writable()
        with self._writing:
            before = self.store.corrections
            yield
            if self.store.corrections is not before:
                self._corrections_changed()

    def _corrections_changed(self) -> None:
        """A subclass may drop here what depends on the corrections."""
