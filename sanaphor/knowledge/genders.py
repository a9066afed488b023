"""The KB's word on the gender of the people whom a text names, before any name is linked."""

from collections.abc import Sequence

from sanaphor.document import Candidate, Document, Mention, changed
from sanaphor.english import personal_name, untitled
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.phrases import name_of
from sanaphor.names.first_names import folded, is_first_name

_USUAL_SHARE = 0.8


def with_known_genders(document: Document, lookup: Lookup) -> Document:
    """Give each person's name the gender of the one whom that name usually means."""
    names = {
        mention.span: untitled(name_of(document, mention))
        for cluster in document.clusters
        for mention in cluster.mentions
        # A surname alone counts only where the text gives no fuller name.
        if mention.persons and (personal_name(document, mention).is_full or " " not in mention.persons[0])
    }
    usual = {
        name: found[0].entity
        for name, found in lookup.local.candidates(names.values()).items()
        if _has_usual_bearer(name, found)
    }
    entities = lookup.local.entities(usual.values())

    def with_gender(mention: Mention) -> Mention:
        entity = usual.get(names.get(mention.span, ""))
        return changed(mention, known_gender=entities[entity].gender) if entity else mention

    return document.map_mentions(with_gender) if usual else document


def _has_usual_bearer(name: str, candidates: Sequence[Candidate]) -> bool:
    if not candidates or " " in name:
        return bool(candidates)
    return candidates[0].count >= _USUAL_SHARE * sum(c.count for c in candidates) and not is_first_name(
        folded(name)
    )
