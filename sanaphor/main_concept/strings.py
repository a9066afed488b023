"""The strings of the profile and of the mentions, and how near in WordNet two of them are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Document, Facts, MainConcept, Mention
from sanaphor.english import bare
from sanaphor.rdf.class_names import class_noun, is_wordnet
from sanaphor.wikipedia.titles import split_qualifier

_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = frozenset("the a an of and or s for in on at to by with from".split())
_LONGEST_STRING = 200


@lru_cache(maxsize=4096)
def normalized(phrase: str) -> str:
    """Return the words with single spaces between them, and no punctuation, article or possessive mark."""
    return " ".join(_WORD.findall(bare(phrase[:_LONGEST_STRING]).replace(".", "")))


@lru_cache(maxsize=4096)
def content_words(phrase: str) -> frozenset[str]:
    return frozenset(normalized(phrase).lower().split()) - _FUNCTION_WORDS


def profile_strings(title: str, concept: MainConcept) -> Iterator[tuple[str, str]]:
    """Yield each string of the profile with its property in the working graph."""
    yield "sana:title", split_qualifier(title)[0]
    yield "sana:inferredType", concept.inferred_type
    yield from (("sana:nameVariant", name) for name in concept.names)
    nouns = {*concept.professions, *map(class_noun, concept.types)}
    yield from (("sana:typeNoun", noun) for noun in sorted(nouns))


def profile_words(title: str, concept: MainConcept) -> set[str]:
    return {word for _, text in profile_strings(title, concept) for word in content_words(text)}


def mention_strings(document: Document, mention: Mention) -> dict[str, str]:
    """Return the whole mention, its head word, and the mention up to its head word, by their properties."""
    head = head_index(document, mention)
    up_to_head = document.text[mention.begin : document.tokens[head].end]
    return {"sana:span": mention.text, "sana:head": document.word(head), "sana:upToHead": up_to_head}


def head_index(document: Document, mention: Mention) -> int:
    """Return the head as the thesis's parser finds it: "King" in "Ada King", where our model has "Ada"."""
    index, tokens = mention.head or 0, document.tokens
    while index + 1 < len(tokens) and tokens[index + 1].end <= mention.end:
        if not tokens[index].pos == tokens[index + 1].pos == "PROPN":
            break
        index += 1
    return index


class Similarity:
    """A SPARQL function that gives Wu and Palmer's similarity of the closest senses of two nouns."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._paths: dict[str, list[frozenset[URIRef]]] = {}

    def paths(self, noun: str) -> list[frozenset[URIRef]]:
        """Return, for each sense of the noun, the synsets from it up to the root."""
        if noun not in self._paths:
            senses = (s.type for s in self._facts.senses.get(noun, ()) if is_wordnet(s.type))
            self._paths[noun] = [_synsets(self._facts.ancestors.get(s) or frozenset((s,))) for s in senses]
        return self._paths[noun]

    def __call__(self, one: Any, other: Any) -> ox.Literal:
        pairs = ((a, b) for a in self.paths(one.value) for b in self.paths(other.value))
        return ox.Literal(max((2 * len(a & b) / (len(a) + len(b)) for a, b in pairs), default=0.0))


@lru_cache(maxsize=4096)
def _synsets(classes: frozenset[URIRef]) -> frozenset[URIRef]:
    return frozenset(filter(is_wordnet, classes))
