"""A knowledge base in an Oxigraph store, read in batched SPARQL."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, RDFS, URIRef

from sanaphor.document import Candidate, Entity, Gender, Sense
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import LEARNED, PREFIXES, SANA

_MOST_CANDIDATES = 8
_GENDERS = {str(SANA.Male): Gender.MALE, str(SANA.Female): Gender.FEMALE}
_LABEL, _LINK_COUNT, _COMMON_NOUN = map(str, (RDFS.label, SANA.linkCount, SANA.commonNoun))

# One object for each IRI, so that sets and dictionaries compare them by identity.
_iri = lru_cache(maxsize=200_000)(URIRef)


class LocalKB:
    """Reads the default graph, and never writes. Make a new one after the KB has changed."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store
        schema: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, value in self._select("schema"):
            schema[predicate.value][subject.value].add(value.value)
        self.version: str = min(schema[str(SANA.version)].get(str(SANA.kb), ()), default="empty")
        self.disjoint = {_iri(c): frozenset(map(_iri, d)) for c, d in schema[str(OWL.disjointWith)].items()}
        self.coarse = {_iri(c): _iri(min(d)) for c, d in schema[str(SANA.coarseType)].items()}
        self._meaning = {predicate: min(of) for predicate, of in schema[str(RDFS.subPropertyOf)].items()}

    def candidates(self, names: Collection[str]) -> dict[str, tuple[Candidate, ...]]:
        counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        labelled: dict[str, dict[str, int]] = defaultdict(dict)
        for name, entity, page, count, total in self._select("candidates", map(_english, names)):
            if page is None:
                counts[name.value][entity.value] += int(count.value)
            else:
                labelled[name.value][entity.value] = int(total.value) if total and page == entity else 0
        found = {}
        for name in counts.keys() | labelled.keys():
            # The KB counts no uses of a label that leads nowhere else: the entity's own count stands in.
            uses = dict.fromkeys(labelled[name], 0) | (counts[name] or labelled[name])
            ranked = sorted(uses, key=lambda entity: (-uses[entity], entity))
            kept = (e for rank, e in enumerate(ranked) if rank < _MOST_CANDIDATES or e in labelled[name])
            found[name] = tuple(Candidate(_iri(e), uses[e], exact=e in labelled[name]) for e in kept)
        return found

    def senses(self, nouns: Collection[str]) -> dict[str, tuple[Sense, ...]]:
        ways: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for noun, class_, how in self._select("senses", map(_english, nouns)):
            ways[noun.value][class_.value].add(how.value)
        return {
            noun: tuple(Sense(_iri(c), how != {"described"}, "usual" in how) for c, how in sorted(of.items()))
            for noun, of in ways.items()
        }

    def entities(self, iris: Collection[URIRef]) -> dict[URIRef, Entity]:
        said: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in self._select("describe", map(ox.NamedNode, iris)):
            if (getattr(value, "language", None) or "en").startswith("en"):
                said[subject.value][predicate.value].append(value.value)
        return {_iri(subject): self._entity(values) for subject, values in said.items()}

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        found = {str(class_): {_iri(str(class_))} for class_ in classes}
        for class_, ancestor in self._select("ancestors", map(ox.NamedNode, classes)):
            found[class_.value].add(_iri(ancestor.value))
        return {_iri(class_): frozenset(ancestors) for class_, ancestors in found.items()}

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[ox.Quad]:
        rows = self._select("describe", map(ox.NamedNode, subjects))
        return [ox.Quad(*row) for row in rows if row[1].value in predicates]

    def _entity(self, values: dict[str, list[str]]) -> Entity:
        genders = {_GENDERS.get(gender) for gender in self._from_best_source(values, str(SANA.gender))}
        return Entity(
            label=min(values[_LABEL], default=""),
            types=tuple(map(_iri, self._from_best_source(values, str(SANA.type)))),
            gender=genders.pop() if len(genders) == 1 else None,
            link_count=sum(map(int, values[_LINK_COUNT])),
            is_common_noun="true" in values[_COMMON_NOUN],
        )

    def _from_best_source(self, values: dict[str, list[str]], meaning: str) -> list[str]:
        """What a loaded source says overrides what was learned from text."""
        predicates = [p for p in values if self._meaning.get(p, p) == meaning]
        stated = [p for p in predicates if not p.startswith(LEARNED)]
        return sorted({value for predicate in stated or predicates for value in values[predicate]})

    def _select(self, name: str, values: Iterable[ox.Literal | ox.NamedNode] = ()) -> list[Any]:
        query = _query(name).replace("$VALUES", " ".join(map(str, values)))
        solutions: Any = self._store.query(query, prefixes=PREFIXES)
        return list(map(tuple, solutions))


@cache
def _query(name: str) -> str:
    return (QUERIES / "kb" / f"{name}.rq").read_text(encoding="utf-8")


def _english(text: str) -> ox.Literal:
    return ox.Literal(text, language="en")
