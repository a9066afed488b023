"""Classes and entities in plain words, for readers who know no RDF."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from rdflib import URIRef

from sanaphor.document import Document

_YAGO_DECORATION = re.compile(r"^(wordnet|wikicat)_|_?\d{9}\Z")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[_.]")
_IDENTIFIER = re.compile(r"Q\d+|m\.0\w+|")


def class_in_words(iri: str) -> str:
    """Return "office holder" for dbo:OfficeHolder, or "" for a class whose IRI is only a number."""
    name = _local_name(iri)
    return "" if _IDENTIFIER.fullmatch(name) else _WORD_BREAK.sub(" ", _YAGO_DECORATION.sub("", name)).lower()


def classes_in_words(iris: Iterable[str]) -> list[str]:
    """Return the words for each class that has some, each once."""
    return list(dict.fromkeys(filter(None, map(class_in_words, iris))))


def entity_in_words(document: Document, iri: URIRef) -> str:
    """Return the KB's label if the document has it at hand, or else the end of the IRI with spaces."""
    known = document.facts.entities.get(iri)
    return (known and known.label) or iri_in_words(iri)


def iri_in_words(iri: str) -> str:
    """Return "Labour Party (UK)" for the entity of that name in DBpedia."""
    name = unquote(iri.partition("/resource/")[2]) or _local_name(iri)
    return name.replace("_", " ") if any(map(str.isalpha, name)) else str(iri)


def _local_name(iri: str) -> str:
    return unquote(re.split("[/#:]", iri)[-1])
