"""The classes that a role phrase names, and whether it is an occupation."""

import re

from rdflib import URIRef

from sanaphor.document import Facts
from sanaphor.knowledge.role_phrases import RolePhrase
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, ancestors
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
