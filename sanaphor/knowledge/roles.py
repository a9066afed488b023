"""Give people and organisations the roles that the text states, and the types that those roles name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Facts, Span
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.role_phrases import RolePhrase, role_phrases
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, ancestors, most_specific
from sanaphor.names.person import TITLES
from sanaphor.vocabulary import YAGO

_NO_ROLES = frozenset(
    YAGO[f"wordnet_{synset}"]
    for synset in """relative_110235549 male_109624168 female_109619168 juvenile_109622049 friend_110112591
    bad_person_109831962 unwelcome_person_109631129 unfortunate_109630641 simpleton_110599354 lover_109622302
    national_109625401 native_109620794 good_person_110138767 oldster_110376523""".split()
)
"""The classes of nouns that say what someone is like, or is to another, and not what they do."""
_TOO_GENERAL = frozenset(
    """person individual man woman lady gentleman guy one adult human figure name subject party type case
    character thing body life face soul somebody someone self group organisation organization""".split()
)
# WordNet is old, and lacks "podcaster" and "CTO".
_LOOKS_LIKE_OCCUPATION = re.compile(r"[a-z-]{3,}(?:er|or|ist|ian|person)|c[a-z]o|[se]?vp|mp")
_MOST_TYPES = 3


def with_roles(document: Document, lookup: Lookup) -> Document:
    """Set `Mention.roles` in a finished document. A cluster with no more than a coarse type gains theirs."""
    phrases = [
        of_cluster if cluster.category in ("person", "organization") else []
        for cluster, of_cluster in zip(document.clusters, role_phrases(document), strict=True)
    ]
    senses = lookup.senses(noun for of_cluster in phrases for phrase in of_cluster for noun in phrase.nouns)
    above = lookup.ancestors(sense.type for found in senses.values() for sense in found)
    facts = replace(document.facts, senses=senses, ancestors={**document.facts.ancestors, **above})
    clusters = (
        _with_roles(c, of, facts) if of else c for c, of in zip(document.clusters, phrases, strict=True)
    )
    return replace(document, clusters=tuple(clusters), facts=replace(facts, senses=document.facts.senses))


def role_classes(phrase: RolePhrase, category: str, facts: Facts) -> list[URIRef]:
    """Return the senses of a phrase's noun that fit the category, the likeliest first."""
    upper = UPPER_CLASS_OF.get(category)
    for noun in phrase.nouns:
        senses = sorted(facts.senses.get(noun, ()), key=lambda sense: (not sense.is_usual, sense.is_label))
        if fitting := [s.type for s in senses if not upper or upper in ancestors(facts, (s.type,))]:
            return fitting
    return []


def is_occupation(phrase: RolePhrase, classes: list[URIRef], facts: Facts) -> bool:
    """Say whether a phrase tells what a person does or holds. "A woman" and "his brother" do not."""
    noun = phrase.nouns[-1] if phrase.nouns else ""
    if not classes:
        return bool(_LOOKS_LIKE_OCCUPATION.fullmatch(noun)) and not facts.senses.get(noun)
    is_office = noun in TITLES and noun not in ("father", "brother", "sister", "uncle", "aunt", "lady")
    return is_office or (noun not in _TOO_GENERAL and _NO_ROLES.isdisjoint(ancestors(facts, classes[:1])))


def _with_roles(cluster: Cluster, phrases: Iterable[RolePhrase], facts: Facts) -> Cluster:
    roles: dict[Span, list[str]] = defaultdict(list)
    named, category = [], cluster.category
    for phrase in phrases:
        classes = role_classes(phrase, category, facts)
        if (classes or category == "person") and is_occupation(phrase, classes, facts):
            roles[phrase.mention] += [phrase.text] * (phrase.text not in roles[phrase.mention])
            named += _sure_sense(phrase, classes, facts)
    if not roles:
        return cluster
    coarse, types = set(facts.coarse.values()), cluster.mentions[0].types
    if not cluster.entity or coarse.issuperset(types):
        specific = dict.fromkeys(class_ for class_ in (*types, *named) if class_ not in coarse)
        kept = most_specific(specific, lambda a, b: b in ancestors(facts, (a,)))[:_MOST_TYPES]
        types = (*kept, *(class_ for class_ in types if class_ in coarse))
    mentions = (
        replace(m, roles=tuple(roles.get(m.span, ())), types=types if m.entity == cluster.entity else m.types)
        for m in cluster.mentions
    )
    return replace(cluster, mentions=tuple(mentions))


def _sure_sense(phrase: RolePhrase, classes: list[URIRef], facts: Facts) -> list[URIRef]:
    """Return the first class, if it is the noun's usual sense or its only one that fits."""
    senses = (sense for noun in phrase.nouns for sense in facts.senses.get(noun, ()))
    is_sure = len(classes) == 1 or any(sense.is_usual and [sense.type] == classes[:1] for sense in senses)
    return classes[:1] if is_sure else []
