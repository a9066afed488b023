"""Give people and organisations the roles that the text states, and the types that those roles name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import starmap

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Facts, Span, changed
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.role_phrases import RolePhrase, role_phrases
from sanaphor.knowledge.types.classes import ancestors, most_specific
from sanaphor.knowledge.types.descriptions import is_usual_sense_sure
from sanaphor.knowledge.types.role_classes import is_occupation, role_classes
from sanaphor.names.person import TITLES

_MOST_TYPES = 3


def with_roles(document: Document, lookup: Lookup) -> Document:
    """Set `Mention.roles` in a finished document. A cluster with no more than a coarse type gains theirs."""
    phrases = [
        of_cluster if cluster.category in ("person", "organization") else []
        for cluster, of_cluster in zip(document.clusters, role_phrases(document), strict=True)
    ]
    every = [phrase for of_cluster in phrases for phrase in of_cluster]
    senses = lookup.senses(
        word for phrase in every for word in (*phrase.nouns, *map(_singular, phrase.text.split()))
    )
    above = lookup.ancestors(sense.type for found in senses.values() for sense in found)
    facts = replace(document.facts, senses=senses, ancestors={**document.facts.ancestors, **above})
    clusters = (
        _with_roles(c, of, facts) if of else c for c, of in zip(document.clusters, phrases, strict=True)
    )
    return replace(document, clusters=tuple(clusters), facts=replace(facts, senses=document.facts.senses))


def _with_roles(cluster: Cluster, phrases: Iterable[RolePhrase], facts: Facts) -> Cluster:
    roles: dict[Span, list[str]] = defaultdict(list)
    named, category = [], cluster.category
    for phrase in phrases:
        classes = role_classes(phrase, category, facts)
        if phrase.nouns and (classes or category == "person") and is_occupation(phrase, classes, facts):
            roles[phrase.mention].append(_recased(phrase, facts))
            named += _sure_sense(phrase, classes, category, facts)
    if not roles:
        return cluster
    coarse, types = set(facts.coarse.values()), cluster.mentions[0].types
    if not cluster.entity or coarse.issuperset(types):
        specific = dict.fromkeys(class_ for class_ in (*types, *named) if class_ not in coarse)
        kept = most_specific(specific, lambda a, b: b in ancestors(facts, (a,)))[:_MOST_TYPES]
        types = (*kept, *(class_ for class_ in types if class_ in coarse))
    mentions = (
        changed(
            m,
            roles=tuple(dict.fromkeys(roles.get(m.span, ()))),
            types=types if m.entity == cluster.entity else m.types,
        )
        for m in cluster.mentions
    )
    return replace(cluster, mentions=tuple(mentions))


def _recased(phrase: RolePhrase, facts: Facts) -> str:
    """Put a phrase in lower case but for its names: "Mayor of Leeds" gives "mayor of Leeds"."""
    words = phrase.text.split()
    is_in_title_case = phrase.nouns[-1] not in words

    def recased(place: int, word: str) -> str:
        lower = word.lower()
        is_ordinary = (
            facts.senses.get(_singular(word)) or lower in (*TITLES, phrase.nouns[-1]) or lower.endswith("ing")
        )
        return lower if word[1:].islower() and is_ordinary and (is_in_title_case or not place) else word

    return " ".join(starmap(recased, enumerate(words)))


def _singular(word: str) -> str:
    return word.lower() if word.endswith("ss") else word.lower().removesuffix("s")


def _sure_sense(phrase: RolePhrase, classes: list[URIRef], category: str, facts: Facts) -> list[URIRef]:
    """Return the first class, if it is the noun's only one that fits, or a usual one that can be trusted."""
    for noun in phrase.nouns:
        if fitting := [sense for sense in facts.senses.get(noun, ()) if sense.type in classes]:
            is_usual = any(sense.is_usual and sense.type == classes[0] for sense in fitting)
            is_sure = len(classes) == 1 or (is_usual and is_usual_sense_sure(noun, fitting, category))
            return classes[:1] if is_sure else []
    return []
