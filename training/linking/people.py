"""The KB's people and the everyday occupations, from which the passages about strangers draw."""

import random
import re
from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from pyoxigraph import NamedNode, Store
from rdflib import URIRef

from sanaphor.document import Gender
from sanaphor.ingest import terms
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.vocabulary import DBO, PREFIXES, SANA

_TWO_WORDS = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_EVERYDAY_NOUNS = """
SELECT DISTINCT ?noun ?class {
  VALUES ?root { "worker"@en "professional"@en "operator"@en "merchant"@en "student"@en "inhabitant"@en
    "custodian"@en "manager"@en "owner"@en "consumer"@en "adviser"@en "farmer"@en "council member"@en
    "planner"@en "analyst"@en "lawman"@en "tenant"@en "neighbor"@en "pensioner"@en "driver"@en }
  LATERAL { ?top sana:className ?root LATERAL { ?class sana:ancestor ?top } }
  LATERAL { ?class sana:ancestor sana:Person ; sana:usualSenseOf ?noun }
}"""
_MOST_FAMOUS_HOLDERS = 12
_FAME_OF_SURNAME = 35


class Person(NamedTuple):
    iri: str
    name: str
    gender: Gender
    fame: int
    types: tuple[URIRef, ...]


class People:
    def __init__(self, starter: Store, topics: Topics, chance: random.Random) -> None:
        self._starter, self._topics, self._chance = starter, topics, chance
        self._kb = kb = LocalKB(starter)
        gendered = sorted({q.subject.value for q in starter.quads_for_pattern(None, terms.GENDER, None)})
        self.by_name = {
            entity.label: Person(
                str(iri),
                entity.label,
                entity.gender,
                entity.link_count + 15 * entity.is_prominent,
                entity.types,
            )
            for iri, entity in kb.entities(list(map(URIRef, gendered))).items()
            if entity.gender and _TWO_WORDS.fullmatch(entity.label)
        }
        self._of_gender = {g: [p for p in self.by_name.values() if p.gender is g] for g in Gender}
        # Strangers bear common names far more often, but users notice it most where the namesake is famous.
        self._weights = {
            gender: list(accumulate((p.fame + 3) ** 0.8 * self.commonness(p.name) ** 0.45 for p in people))
            for gender, people in self._of_gender.items()
        }
        self._occupations = self._everyday_occupations()

    def commonness(self, name: str) -> int:
        first, *_, last = name.lower().split()
        return self._topics.first_names.get(first, 1) * self._topics.surnames.get(last, 1)

    def namesake(self, gender: Gender) -> Person:
        return self._chance.choices(self._of_gender[gender], cum_weights=self._weights[gender])[0]

    def known_by_surname(self, gender: Gender) -> Person:
        """Draw one of the people who are famous enough for their surname alone to suggest them."""
        famous = [person for person in self._of_gender[gender] if person.fame >= _FAME_OF_SURNAME]
        return self._chance.choices(famous, [person.fame for person in famous])[0]

    def everyday_occupation(self, counts: Counter[str]) -> str:
        """Return an occupation that few of the KB's people have. `counts` says how often text has a word."""
        weights = [min(sqrt(min(map(counts.__getitem__, n.split())) + 0.05), 4) for n in self._occupations]
        return self._chance.choices(self._occupations, weights)[0]

    def occupation(self, person: Person) -> str | None:
        """Return a noun for what the KB knows a person as."""
        nouns = sorted(
            quad.object.value
            for class_ in person.types
            for predicate in (terms.DESCRIBED_AS, terms.USUAL_SENSE_OF)
            for quad in self._starter.quads_for_pattern(NamedNode(class_), predicate, None)
            if class_ not in (DBO.Person, SANA.Person) and quad.object.value.islower()
        )
        return self._chance.choice(nouns) if nouns else None

    def _everyday_occupations(self) -> list[str]:
        types = Counter(class_ for person in self.by_name.values() for class_ in person.types)
        holders = Counter[str]()
        for class_, above in self._kb.ancestors(list(types)).items():
            holders.update(dict.fromkeys(map(str, above), types[class_]))
        rows = [(noun.value, c.value) for noun, c in self._starter.query(_EVERYDAY_NOUNS, prefixes=PREFIXES)]
        above = self._kb.ancestors([URIRef(class_) for _, class_ in rows])
        eminent = {DBO.MilitaryPerson, DBO.Politician, DBO.Athlete, DBO.Artist, DBO.Scientist, DBO.Cleric}
        return sorted(
            {
                noun
                for noun, class_ in rows
                if noun.islower() and holders[class_] <= _MOST_FAMOUS_HOLDERS
                if eminent.isdisjoint(above[URIRef(class_)])
            }
        )
