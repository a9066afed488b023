"""The KB's classes: built from our ontologies and WordNet, and looked up by the nouns that name them."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Quad, Store, parse

from sanaphor.ingest import terms
from sanaphor.ingest.wordnet import wordnet_quads
from sanaphor.knowledge.kb.owl import class_closure
from sanaphor.resources import ONTOLOGIES
from sanaphor.vocabulary import DBO

PERSON = str(DBO.Person)
CONCEPT = str(DBO.TopicalConcept)
TIME = str(DBO.TimePeriod)
NAMED_TYPES = frozenset(map(str, (DBO.Person, DBO.Place, DBO.Organisation, DBO.Event, DBO.Work, DBO.Award)))
"""The coarse types whose members have proper names. The article "Singer" is about no person."""

_BY_NAME = (terms.CLASS_NAME, terms.USUAL_SENSE_OF, terms.INSTANCE_NAME, terms.DESCRIBED_AS, terms.INFOBOX)


def class_quads(wordnet: Path | None) -> list[Quad]:
    """Return our ontologies, WordNet's classes if its folder is given, and the closure of them all."""
    quads = [*parse(path=ONTOLOGIES / "upper.ttl"), *parse(path=ONTOLOGIES / "infoboxes.ttl")]
    if wordnet:
        aligned = {term for q in quads for term in (q.subject, q.object) if isinstance(term, NamedNode)}
        quads += wordnet_quads(wordnet, aligned)
    return list(dict.fromkeys([*quads, *class_closure(quads)]))


def stored_class_quads(store: Store) -> Iterator[Quad]:
    """Yield what a `Taxonomy` reads from a store."""
    for predicate in (terms.ANCESTOR, terms.COARSE_TYPE, terms.INSTANCE_OF, *_BY_NAME):
        yield from store.quads_for_pattern(None, predicate, None)


class Taxonomy:
    """The classes in some quads, as plain IRIs. No answer depends on the order of the quads."""

    def __init__(self, quads: Iterable[Quad]) -> None:
        self._ancestors: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[NamedNode, dict[str, list[str]]] = {p: defaultdict(list) for p in _BY_NAME}
        self._instance_of: dict[str, set[str]] = defaultdict(set)
        coarse_types = {}
        for quad in quads:
            subject, value = _value(quad.subject), _value(quad.object)
            if quad.predicate == terms.ANCESTOR:
                self._ancestors[subject].add(value)
            elif quad.predicate == terms.INSTANCE_OF:
                self._instance_of[subject].add(value)
            elif quad.predicate == terms.COARSE_TYPE:
                coarse_types[subject] = value
            elif quad.predicate in self._by_name:
                self._by_name[quad.predicate][value].append(subject)

        self._coarse = {}
        for class_, ancestors in self._ancestors.items():
            if len(uppers := ancestors & coarse_types.keys()) == 1:
                self._coarse[class_] = coarse_types[uppers.pop()]
        described = {c for classes in self._by_name[terms.DESCRIBED_AS].values() for c in classes}
        self.middle_classes = sorted(c for c in described if not self.is_a(self._coarse.get(c, c), c))
        """The classes that text describes and that say more than a coarse type, such as dbo:Band."""

    def is_a(self, class_: str, ancestor: str) -> bool:
        return ancestor in self._ancestors.get(class_, ())

    def coarse(self, class_: str) -> str | None:
        """Return the class's coarse type, if it has exactly one."""
        return self._coarse.get(class_)

    def senses(self, noun: str) -> list[str]:
        """Return the noun's WordNet classes, the usual one first."""
        usual = self._named(terms.USUAL_SENSE_OF, noun)
        return usual + [sense for sense in self._named(terms.CLASS_NAME, noun) if sense not in usual]

    def usual_sense(self, noun: str) -> str | None:
        return next(iter(self._named(terms.USUAL_SENSE_OF, noun)), None)

    def instances(self, name: str) -> list[str]:
        """Return everything that WordNet knows by this proper name."""
        return self._named(terms.INSTANCE_NAME, name)

    def instance_classes(self, name: str) -> list[str]:
        return sorted({class_ for instance in self.instances(name) for class_ in self._instance_of[instance]})

    def described_by(self, phrase: str) -> str | None:
        """Return the class that the end of a phrase describes: dbo:Band for "American rock band"."""
        found = (class_ for ending in endings(phrase) for class_ in self._named(terms.DESCRIBED_AS, ending))
        return next(found, None)

    def infobox_classes(self, name: str) -> list[str]:
        """Return the classes of which an infobox's subject may be one. `name` lacks the word "infobox"."""
        for ending in endings(name):
            if classes := self._named(terms.INFOBOX, ending) or self._named(terms.DESCRIBED_AS, ending):
                return classes
        sense = self.usual_sense(name.rpartition(" ")[2])
        return [sense] if sense and self.coarse(sense) == PERSON else []

    def _named(self, predicate: NamedNode, name: str) -> list[str]:
        return sorted(self._by_name[predicate].get(name, ()))


def endings(phrase: str) -> list[str]:
    """Return the last three words, the last two and the last one."""
    words = phrase.split()[-3:]
    return [" ".join(words[start:]) for start in range(len(words))]


def _value(term: object) -> str:
    return sys.intern(term.value) if isinstance(term, (NamedNode, Literal)) else ""
