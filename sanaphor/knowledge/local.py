"""A knowledge base in an Oxigraph store, read in batched SPARQL."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, RDFS, URIRef

from sanaphor.document import Candidate, Entity, Gender, Sense
from sanaphor.knowledge.kb import shortlist
from sanaphor.knowledge.manifests import is_vocabulary
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import LEARNED, PREFIXES, SANA

_OWN_LAYER = ox.NamedNode(SANA.ownLayer)
_GENDERS = {str(SANA.Male): Gender.MALE, str(SANA.Female): Gender.FEMALE}
_LABEL, _OTHER_LABEL, _LINK_COUNT = map(str, (RDFS.label, SANA.label, SANA.linkCount))
_TYPE, _GENDER, _COMMON_NOUN = map(str, (SANA.type, SANA.gender, SANA.commonNoun))
_DESCRIBED, _USUAL, _OWN_SENSE = map(ox.NamedNode, (SANA.describedAs, SANA.usualSenseOf, SANA.ownSenseOf))
_ALIAS = ox.NamedNode(SANA.alias)

# One object for each IRI, so that sets and dictionaries compare them by identity.
_iri = lru_cache(maxsize=200_000)(URIRef)


class LocalKB:
    """Reads the KB's graphs and no document's, and never writes. Make a new one after the KB has changed."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store
        self._layer: list[Any] = [ox.DefaultGraph(), *([_OWN_LAYER] * store.contains_named_graph(_OWN_LAYER))]
        schema: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, value in self._select("schema"):
            schema[predicate.value][subject.value].add(value.value)
        self.version: str = min(schema[str(SANA.version)].get(str(SANA.kb), ()), default="empty")
        self.disjoint = _disjoint(schema)
        self.coarse = {_iri(c): _iri(min(d)) for c, d in schema[str(SANA.coarseType)].items()}
        self._meaning = {predicate: min(of) for predicate, of in schema[str(RDFS.subPropertyOf)].items()}
        files = (ox.NamedNode(file) for file, state in schema[str(SANA.complete)].items() if "true" in state)
        self._own_files = list(filter(store.contains_named_graph, files))
        self._is_placed: dict[str, bool] = {}
        if schema[str(SANA.unfinished)]:
            logging.getLogger(__name__).warning("a load into this KB was cut short; run 'kb load' again")

    def candidates(self, names: Collection[str]) -> dict[str, tuple[Candidate, ...]]:
        found: dict[str, _Meanings] = defaultdict(_Meanings)
        for name, *row in self._select("candidates", map(_english, names)):
            if not is_vocabulary(row[0].value):
                found[name.value].add(*row)
        return {name: meanings.ranked() for name, meanings in found.items()}

    def senses(self, nouns: Collection[str]) -> dict[str, tuple[Sense, ...]]:
        ways: dict[str, dict[str, set[ox.NamedNode]]] = defaultdict(lambda: defaultdict(set))
        for noun, class_, how in self._select("senses", map(_english, nouns)):
            ways[noun.value][class_.value].add(how)
        found = {}
        for noun, of in ways.items():
            usual = _OWN_SENSE if any(_OWN_SENSE in how for how in of.values()) else _USUAL
            found[noun] = tuple(Sense(_iri(c), of[c] != {_DESCRIBED}, usual in of[c]) for c in sorted(of))
        return found

    def entities(self, iris: Collection[URIRef]) -> dict[URIRef, Entity]:
        said: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in self._select("describe", map(ox.NamedNode, iris)):
            if (getattr(value, "language", None) or "en").startswith("en"):
                said[subject.value][predicate.value].append(value.value)
        types = {subject: self._by_source(values, _TYPE) for subject, values in said.items()}
        self._place({class_ for stated, learned in types.values() if learned for class_ in stated})
        return {_iri(subject): self._entity(values, *types[subject]) for subject, values in said.items()}

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        found = {str(class_): {_iri(str(class_))} for class_ in classes}
        for class_, ancestor in self._select("ancestors", map(ox.NamedNode, classes)):
            found[class_.value].add(_iri(ancestor.value))
        return {_iri(class_): frozenset(ancestors) for class_, ancestors in found.items()}

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[ox.Quad]:
        rows = self._select("describe", map(ox.NamedNode, subjects), self._own_files)
        return list(dict.fromkeys(ox.Quad(*row) for row in rows if row[1].value in predicates))

    def _entity(self, values: dict[str, list[str]], stated: set[str], learned: set[str]) -> Entity:
        """What a source states overrides what was learned, but for types that lie under no upper class."""
        overrides = learned and any(self._is_placed[class_] for class_ in stated)
        genders = next(filter(None, self._by_source(values, _GENDER)), set())
        return Entity(
            label=min(values[_LABEL] or values[_OTHER_LABEL], default=""),
            types=tuple(map(_iri, sorted(stated if overrides else stated | learned))),
            gender=_GENDERS.get(min(genders)) if len(genders) == 1 else None,
            link_count=max(map(int, values[_LINK_COUNT]), default=0),
            is_common_noun="true" in self._by_source(values, _COMMON_NOUN)[0],
        )

    def _by_source(self, values: dict[str, list[str]], meaning: str) -> tuple[set[str], set[str]]:
        """What loaded sources state, and what was learned from text."""
        stated: set[str] = set()
        learned: set[str] = set()
        for predicate in values:
            if self._meaning.get(predicate, predicate) == meaning:
                (learned if predicate.startswith(LEARNED) else stated).update(values[predicate])
        return stated, learned

    def _place(self, classes: set[str]) -> None:
        if new := [_iri(class_) for class_ in classes if class_ not in self._is_placed]:
            above = self.ancestors(new)
            self._is_placed |= {str(class_): not above[class_].isdisjoint(self.coarse) for class_ in new}

    def _select(
        self, name: str, values: Iterable[ox.Literal | ox.NamedNode] = (), graphs: Iterable[ox.NamedNode] = ()
    ) -> list[Any]:
        query = _query(name).replace("$VALUES", " ".join(map(str, values)))
        solutions: Any = self._store.query(query, prefixes=PREFIXES, default_graph=[*self._layer, *graphs])
        return list(map(tuple, solutions))


class _Meanings:
    """The entities that one name may refer to."""

    def __init__(self) -> None:
        self._totals: dict[str, int] = {}
        self._exact: dict[str, int] = {}
        self._tallies = Counter[tuple[str, str]]()

    def add(self, entity: Any, page: Any, how: ox.NamedNode, count: Any, total: Any) -> None:
        iri = entity.value
        self._totals[iri] = links = int(total.value) if total else 0
        if count is not None:
            # The nodes of one count differ only in their last part.
            self._tallies[iri, page.value.rpartition(":")[0]] += int(count.value)
        elif how != _ALIAS:
            self._exact[iri] = max(self._exact.get(iri, 0), links if page == entity else 0)

    def ranked(self) -> tuple[Candidate, ...]:
        # The KB counts no uses of a label that leads nowhere else: the entity's own count stands in.
        uses = dict.fromkeys(self._totals, 0) | ({} if self._tallies else self._exact)
        # Counts that were learned and counts that were loaded saw the same links, so they do not add up.
        for (entity, _), count in self._tallies.items():
            uses[entity] = max(uses[entity], count)
        ranked = sorted(uses, key=lambda e: (-uses[e], e not in self._exact, -self._totals[e], e))
        return shortlist([Candidate(_iri(entity), uses[entity], entity in self._exact) for entity in ranked])


def _disjoint(schema: dict[str, dict[str, set[str]]]) -> dict[URIRef, frozenset[URIRef]]:
    def pairs(*predicates: URIRef) -> set[tuple[str, str]]:
        stated = [(a, b) for predicate in predicates for a, of in schema[str(predicate)].items() for b in of]
        return {*stated, *((b, a) for a, b in stated)}

    found = defaultdict(set)
    for a, b in pairs(OWL.disjointWith, SANA.disjointWith) - pairs(SANA.notDisjointWith):
        found[_iri(a)].add(_iri(b))
    return {class_: frozenset(others) for class_, others in found.items()}


@cache
def _query(name: str) -> str:
    return (QUERIES / "kb" / f"{name}.rq").read_text(encoding="utf-8")


def _english(text: str) -> ox.Literal:
    return ox.Literal(text, language="en")
