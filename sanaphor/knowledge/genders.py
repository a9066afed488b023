"""The KB's word on the gender of the people whom a text names, before any name is linked."""

from dataclasses import replace

from sanaphor.document import Document, Mention
from sanaphor.english import personal_name, untitled
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.phrases import name_of


def with_known_genders(document: Document, lookup: Lookup) -> Document:
    """Give each full name the gender of the person who is most often called so."""
    names = {
        mention.span: untitled(name_of(document, mention))
        for cluster in document.clusters
        for mention in cluster.mentions
        if mention.persons and personal_name(document, mention).is_full
    }
    usual = {name: found[0].entity for name, found in lookup.candidates(names.values()).items() if found}
    entities = lookup.entities(usual.values())

    def with_gender(mention: Mention) -> Mention:
        entity = usual.get(names.get(mention.span, ""))
        return replace(mention, known_gender=entities[entity].gender) if entity else mention

    return document.map_mentions(with_gender) if usual else document
