"""Type a description by its head word and modifiers: "the rock singer" is a singer."""

from collections.abc import Sequence

from rdflib import URIRef

from sanaphor.document import Document, Kind, Mention, Sense, changed
from sanaphor.knowledge.phrases import noun_forms
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, Fit, fit

_MISLEADING_FIRST_SENSE = frozenset(
    """administrator associate auditor candidate conductor contractor controller guard lecturer major minister
    monitor officer partner porter producer ranger registrar secretary solicitor volunteer""".split()
)
"""The first sense of these is often not the one at work: WordNet's first partner is a spouse."""


def with_described_types(document: Document) -> Document:
    def typed(mention: Mention) -> Mention:
        types = _described_types(document, mention) if mention.kind is Kind.DESCRIPTION else ()
        return changed(mention, own_types=types) if types else mention

    return document.map_mentions(typed)


def sure_types(document: Document, mention: Mention) -> tuple[URIRef, ...]:
    """Return a description's `own_types`, unless its noun may well have another sense here."""
    noun, fitting = _fitting_senses(document, mention) if mention.own_types else ("", [])
    return mention.own_types if is_usual_sense_sure(noun, fitting, mention.category) else ()


def is_usual_sense_sure(noun: str, fitting: Sequence[Sense], category: str) -> bool:
    """Say whether a noun may be taken in its first sense, given those of its senses that fit the category.

    WordNet's first master is an artist, and its first officer a soldier. Many senses make a poor guess.
    """
    if len(fitting) > 1 and noun in _MISLEADING_FIRST_SENSE:
        return False
    is_in_our_ontology = not all(sense.is_label for sense in fitting)
    return is_in_our_ontology or len(fitting) <= (3 if category == "person" else 2)


def _fitting_senses(document: Document, mention: Mention) -> tuple[str, list[Sense]]:
    """Return the fullest noun of a description that the KB knows, and its senses that fit the category."""
    facts = document.facts
    if not (noun := next(filter(facts.senses.get, noun_forms(document, mention)), "")):
        return "", []
    fits = [fit(facts, (sense.type,), mention.category) for sense in facts.senses[noun]]
    wanted = Fit.MATCH if mention.category in UPPER_CLASS_OF and Fit.MATCH in fits else Fit.OPEN
    return noun, [sense for sense, how in zip(facts.senses[noun], fits, strict=True) if how is wanted]


def _described_types(document: Document, mention: Mention) -> tuple[URIRef, ...]:
    """Return the sense that fits the mention's category, or none if several do and none is usual."""
    _, fitting = _fitting_senses(document, mention)
    for choice in ([s for s in fitting if s.is_usual], fitting, [s for s in fitting if not s.is_label]):
        if len(choice) == 1:
            return (choice[0].type,)
    return ()
