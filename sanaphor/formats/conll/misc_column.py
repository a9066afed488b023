"""How the last column of CoNLL-U spells the space after a word, and the entity of a mention."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote

from rdflib import URIRef

from sanaphor.rdf.iris import valid_iri
from sanaphor.wikipedia.titles import article_title, dbpedia_iri, title_of

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\(?:[strnp\\]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})")
_NEEDS_ESCAPE = re.compile(r"[\s|\\]")
_BARRED_IN_FIELD = re.compile(r"[-()|,=%]")
# A title starts with a capital, and a scheme does not.
_IRI = re.compile(r"[a-z][a-z\d+.]+:")


def gap_after(misc: Mapping[str, str]) -> str:
    if "SpacesAfter" in misc:
        return unescaped(misc["SpacesAfter"])
    return "" if misc.get("SpaceAfter") == "No" else " "


def unescaped(spaces: str) -> str:
    return _ESCAPE.sub(lambda escape: _CHARACTERS.get(escape[0]) or chr(int(escape[0][2:], 16)), spaces)


def escaped(spaces: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda space: _ESCAPES.get(space[0]) or f"\\u{ord(space[0]):04X}", spaces)


@lru_cache(maxsize=4096)
def link(identity: str | None) -> URIRef | None:
    """The entity that a mention's `identity` names: a Wikipedia title, as in GUM, or an IRI."""
    if identity and _IRI.match(identity):
        return valid_iri(unquote(identity))
    title = article_title(identity or "")
    return URIRef(dbpedia_iri(title)) if title else None


@lru_cache(maxsize=4096)
def identity(entity: URIRef) -> str:
    """The entity's Wikipedia title, or its IRI where no title would lead back to it."""
    title = _field((title_of(entity) or "").replace(" ", "_"))
    return title if link(title) == entity else _field(entity)


def _field(text: str) -> str:
    return _BARRED_IN_FIELD.sub(lambda barred: f"%{ord(barred[0]):02X}", text)
