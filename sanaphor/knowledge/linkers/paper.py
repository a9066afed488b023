"""The linker of SANAPHOR (section 3.3): a mention's whole text must be a label, and of one thing only."""

from dataclasses import replace

from sanaphor.document import Document, Kind, LinkSource, Mention
from sanaphor.english import bare, singulars


def link(document: Document) -> Document:
    facts = document.facts

    def linked(mention: Mention) -> Mention:
        if mention.own_link or mention.kind is Kind.PRONOUN:
            return mention
        phrase = bare(mention.text)
        candidates = tuple(candidate for candidate in facts.candidates.get(phrase, ()) if candidate.exact)
        if len(candidates) == 1 and any(map(str.isalpha, phrase)):
            entity = candidates[0].entity
            return replace(mention, own_link=entity, link_source=LinkSource.LINKER, candidates=candidates)
        nouns = (phrase.lower(), *singulars(phrase.lower()))
        senses = next(filter(None, map(facts.senses.get, nouns)), ())
        classes = tuple(sense.type for sense in senses if sense.is_label)
        return replace(mention, own_types=classes) if len(classes) == 1 else mention

    return document.map_mentions(linked)
