"""The strings under which a KB may know a mention."""

import re
from functools import lru_cache

from sanaphor.document import Document, Kind, Mention
from sanaphor.english import bare, plain, singulars, untitled
from sanaphor.knowledge.spellings import respellings, shortenings

_LONGEST_NAME = 150
# ", Texas" after "Paris".
REGION = re.compile(r" ?,\s{1,9}[A-Z]\w{1,30}(?:\s{1,9}[A-Z]\w{1,30})?")


def name_of(document: Document, mention: Mention) -> str:
    """Return the name in a mention as a KB would spell it, or "" if it holds none."""
    return plain(document.text[slice(*mention.name)][:_LONGEST_NAME]) if mention.name else ""


def name_forms(document: Document, mention: Mention) -> tuple[str, ...]:
    """Return the spellings of a mention that may be an entity's name."""
    if (
        mention.kind is Kind.PRONOUN
        or mention.is_defined
        or (mention.name is None and mention.text.islower())
    ):
        return ()
    name = name_of(document, mention)
    forms = _name_forms(mention.text if len(mention.text) <= _LONGEST_NAME else "", name)
    if mention.name and mention.category == "person":
        return (*forms, untitled(name))
    region = mention.name and mention.category == "place" and REGION.match(document.text, mention.name[1])
    if region:
        return (*forms, plain(name + region[0]))
    return forms


@lru_cache(maxsize=4096)
def _name_forms(phrase: str, name: str) -> tuple[str, ...]:
    whole = bare(phrase)
    opening, space, _ = whole.partition(" ")
    # No label reads like "former mayor of Rome". "de Gaulle" is looked up as the name.
    forms = ["" if space and opening.islower() else whole, name]
    if name and plain(phrase).lower().startswith(f"the {name.lower()}"):
        forms.append(f"The {name}")
    if name.isupper() and len(name) > 4:
        forms.append(name.title())
    return tuple(dict.fromkeys(filter(None, forms)))


def other_name_forms(document: Document, mention: Mention) -> tuple[str, ...]:
    """Return the spellings to try if the KB knows none of the `name_forms`."""
    if mention.is_defined or not (name := name_of(document, mention)):
        return ()
    return respellings(name) + (shortenings(name) if mention.category == "person" else ())


def noun_forms(document: Document, mention: Mention) -> tuple[str, ...]:
    """Return the endings of a description that may name a class, fullest first: "rock star", "star"."""
    if mention.kind is not Kind.DESCRIPTION or mention.head is None or mention.coordinated:
        return ()
    head = document.tokens[mention.head]
    if head.pos != "NOUN":
        return ()
    forms: tuple[str, ...] = ()
    for token in document.tokens[max(mention.head - 2, 0) : mention.head + 1]:
        if token is head or (token.begin >= mention.begin and token.pos != "DET"):
            forms += _noun_forms(document.text[token.begin : head.end][-_LONGEST_NAME:], head.tag == "NNS")
    return forms


def capitalised_noun(mention: Mention) -> str:
    """Return "county council" for "the County Council", which may be only a noun. Else return ""."""
    article, *words = mention.text[:_LONGEST_NAME].lower().split() or [""]
    return " ".join(words) if article == "the" and len(words) == 2 and mention.name else ""


@lru_cache(maxsize=4096)
def _noun_forms(phrase: str, is_plural: bool) -> tuple[str, ...]:
    noun = plain(phrase).lower()
    return (*singulars(noun), noun) if is_plural else (noun,)
