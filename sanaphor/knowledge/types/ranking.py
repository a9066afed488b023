"""Rank an entity's types by the text: in one on an election, a president comes before a laureate."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rdflib import URIRef

from sanaphor.document import Cluster, Document
from sanaphor.knowledge.linkers.features.topics import Vectors, lower_words, shipped_topics
from sanaphor.knowledge.types.classes import ancestors, coarse_types

_NEARBY_CHARACTERS = 150
_MENTIONS_READ = 5
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NOT_WORDS = frozenset(("wordnet", "wikicat", "wikicategory", "the", "and", "from"))


def ranked_types(document: Document, cluster: Cluster, classes: Sequence[URIRef]) -> list[URIRef]:
    """A class ranks by the cluster's descriptions, by its name's words in the text, and by its topic."""
    if len(classes) < 2:
        return list(classes)
    text, mentions = document.text, cluster.mentions[:_MENTIONS_READ]
    passages = (text[max(m.begin - _NEARBY_CHARACTERS, 0) : m.end + _NEARBY_CHARACTERS] for m in mentions)
    # The entity's own name would pull towards what it is best known for, whatever the text says.
    own_words = {word for m in mentions if m.name for word in lower_words(text[slice(*m.name)])}
    words = set(lower_words(" ".join(passages))) - own_words
    topic, stems = shipped_topics().of_passages([words])[0], {word.removesuffix("s") for word in words}
    described = {class_ for mention in cluster.mentions for class_ in mention.own_types}

    def fit(class_: URIRef) -> float:
        name, vector = _name_and_topic(class_)
        is_described = not described.isdisjoint(ancestors(document.facts, (class_,)))
        # Sources have classes for their own housekeeping, which lie under no upper class.
        is_placed = bool(coarse_types(document.facts, (class_,)))
        return is_described + is_placed + len(name & stems) / (len(name) + 1) + float(vector @ topic)

    return sorted(classes, key=fit, reverse=True)


@lru_cache(maxsize=20_000)
def _name_and_topic(class_: URIRef) -> tuple[frozenset[str], Vectors]:
    """Classes of DBpedia, YAGO and Freebase all spell their names in their IRIs."""
    spaced = _WORD_START.sub(" ", re.split("[/#]", class_)[-1]).replace("_", " ")
    words = {word for word in lower_words(spaced) if word.isalpha() and len(word) > 2} - _NOT_WORDS
    return frozenset(word.removesuffix("s") for word in words), shipped_topics().of_passages([words])[0]
