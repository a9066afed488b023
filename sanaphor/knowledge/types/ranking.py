"""Rank an entity's types by the text: in a text on an election, a president comes before a laureate."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rdflib import URIRef

from sanaphor.document import Cluster, Document
from sanaphor.knowledge.linkers.features.topics import Topics, Vectors, topics_of_model
from sanaphor.knowledge.spellings import lower_words
from sanaphor.knowledge.types.classes import ancestors, coarse_types
from sanaphor.rdf.class_names import split_camel_case

_NEARBY_CHARACTERS = 150
_MENTIONS_READ = 5
_NOT_WORDS = frozenset(("wordnet", "wikicat", "wikicategory", "the", "and", "from"))


def ranked_types(document: Document, cluster: Cluster, classes: Sequence[URIRef]) -> list[URIRef]:
    """Sort the classes by how well they fit the cluster's descriptions, the words nearby and the topic."""
    if len(classes) < 2:
        return list(classes)
    text, mentions = document.text, cluster.mentions[:_MENTIONS_READ]
    passages = (text[max(m.begin - _NEARBY_CHARACTERS, 0) : m.end + _NEARBY_CHARACTERS] for m in mentions)
    # The entity's own name would pull towards what it is best known for, whatever the text says.
    own_words = {word for m in mentions if m.name for word in lower_words(text[slice(*m.name)])}
    words = set(lower_words(" ".join(passages))) - own_words
    topics = topics_of_model(document.model_folder)
    topic, stems = topics.of_passages([words])[0], {word.removesuffix("s") for word in words}
    described = {class_ for mention in cluster.mentions for class_ in mention.own_types}

    def fit(class_: URIRef) -> float:
        name, vector = _name_and_topic(class_, topics)
        is_described = not described.isdisjoint(ancestors(document.facts, (class_,)))
        # Sources have classes for their own housekeeping, which lie under no upper class.
        has_coarse_type = bool(coarse_types(document.facts, (class_,)))
        return is_described + has_coarse_type + len(name & stems) / (len(name) + 1) + float(vector @ topic)

    return sorted(classes, key=fit, reverse=True)


@lru_cache(maxsize=4096)
def _name_and_topic(class_: URIRef, topics: Topics) -> tuple[frozenset[str], Vectors]:
    """Return the words and the topic of the name that a class's IRI spells."""
    spaced = split_camel_case(re.split("[/#]", class_)[-1])
    words = {word for word in lower_words(spaced) if word.isalpha() and len(word) > 2} - _NOT_WORDS
    return frozenset(word.removesuffix("s") for word in words), topics.of_passages([words])[0]
