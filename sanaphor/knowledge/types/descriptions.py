"""Type a description by its head word and modifiers: "the rock singer" is a singer."""

from rdflib import URIRef

from sanaphor.document import Document, Kind, Mention, changed
from sanaphor.knowledge.phrases import noun_forms
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, Fit, fit


def with_described_types(document: Document) -> Document:
    def typed(mention: Mention) -> Mention:
        types = _described_types(document, mention) if mention.kind is Kind.DESCRIPTION else ()
        return changed(mention, own_types=types) if types else mention

    return document.map_mentions(typed)


def _described_types(document: Document, mention: Mention) -> tuple[URIRef, ...]:
    """Return the sense that fits the mention's category, or none if several do and none is usual."""
    facts = document.facts
    senses = next(filter(None, map(facts.senses.get, noun_forms(document, mention))), ())
    if not senses:
        return ()
    fits = [fit(facts, (sense.type,), mention.category) for sense in senses]
    wanted = Fit.MATCH if mention.category in UPPER_CLASS_OF and Fit.MATCH in fits else Fit.OPEN
    fitting = [sense for sense, how in zip(senses, fits, strict=True) if how is wanted]
    for choice in ([s for s in fitting if s.is_usual], fitting, [s for s in fitting if not s.is_label]):
        if len(choice) == 1:
            return (choice[0].type,)
    return ()
