"""A knowledge base in an Oxigraph store.

Names and entities are read by triple patterns: one seek gives all of a subject, where a query takes several.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, RDFS, URIRef

from sanaphor.document import Candidate, Entity, Gender, Sense
from sanaphor.knowledge.kb.manifests import is_entity, is_vocabulary
from sanaphor.knowledge.kb.own import OWN_LAYER, OwnVocabulary
from sanaphor.knowledge.kb.protocol import is_rare, shortlist
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import LEARNED, PREFIXES, SANA

_Statements = dict[str, list[str]]
"""What is said of one subject, by predicate."""

_GENDERS = {str(SANA.Male): Gender.MALE, str(SANA.Female): Gender.FEMALE}
_LABEL, _SOURCE_LABEL, _LINK_COUNT = map(str, (RDFS.label, SANA.label, SANA.linkCount))
_OTHER_LABEL = str(SANA.otherLabel)
_LABELS = frozenset((_LABEL, _SOURCE_LABEL, _OTHER_LABEL, str(LEARNED.addedLabel)))
_ALIASES = frozenset((str(SANA.alias), str(LEARNED.alias)))
_LINK_TEXT, _REFERS_TO, _COUNT = map(str, (SANA.name, SANA.refersTo, SANA["count"]))
_CANONICAL, _AMBIGUOUS, _ANCESTOR = map(str, (SANA.canonical, SANA.ambiguous, SANA.ancestor))
_TYPE, _GENDER, _COMMON_NOUN = map(str, (SANA.type, SANA.gender, SANA.commonNoun))
_LEARNED_TYPE, _LEARNED_GENDER = str(LEARNED.type), str(LEARNED.gender)
_ADDED_TYPE, _VITAL = str(LEARNED.addedType), str(LEARNED.vital)
_DESCRIBED, _USUAL, _OWN_SENSE = map(str, (SANA.describedAs, SANA.usualSenseOf, SANA.ownSenseOf))
_SENSES = frozenset((str(SANA.className), _DESCRIBED, _USUAL, _OWN_SENSE))
_READ = (_LABEL, _SOURCE_LABEL, _LINK_COUNT, _CANONICAL, _AMBIGUOUS, _ANCESTOR, _TYPE, _GENDER, _COMMON_NOUN)
_PAGES_REMEMBERED = 5_000

# One object for each IRI, so that sets and dictionaries compare them by identity.
# Oxigraph has checked them, so rdflib's slow check is passed over.
_iri: Callable[[str], URIRef] = lru_cache(maxsize=16384)(partial(str.__new__, URIRef))


class LocalKB:
    """A read-only view of a database's KB, without its documents. Make a new one after the KB has changed.

    It pickles as `folder`, where the database lies on disk, or else as the whole content of the database.
    """

    def __init__(self, store: ox.Store, folder: Path | None = None) -> None:
        self._store, self._folder = store, folder
        self._graphs: list[Any] = [
            ox.DefaultGraph(),
            *([OWN_LAYER] * store.contains_named_graph(OWN_LAYER)),
        ]
        schema: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, value in self._select("schema"):
            schema[predicate.value][subject.value].add(value.value)
        self.version: str = min(schema[str(SANA.version)].get(str(SANA.kb), ()), default="empty")
        self.disjoint = _disjoint(schema)
        self.coarse = {_iri(c): _iri(min(d)) for c, d in schema[str(SANA.coarseType)].items()}
        self._read_as = {predicate: predicate for predicate in (*_READ, _VITAL, _OTHER_LABEL)} | {
            predicate: predicate if predicate.startswith(LEARNED) else min(of)
            for predicate, of in schema[str(RDFS.subPropertyOf)].items()
        }
        files = (ox.NamedNode(file) for file, state in schema[str(SANA.complete)].items() if "true" in state)
        self._own_files = list(filter(store.contains_named_graph, files))
        self._own = OwnVocabulary(store, self._own_files)
        self.has_own_labels, self.own_keys = not self._own.is_empty, self._own.known_keys
        self.local = self
        self._coarse_of: dict[str, frozenset[URIRef]] = {}
        self._pages: dict[str, _Statements] = {}
        if schema[str(SANA.unfinished)]:
            logging.getLogger(__name__).warning("a load into this KB was cut short; run 'kb load' again")

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._folder.absolute() if self._folder else self._store.dump(format=ox.RdfFormat.N_QUADS)
        return _reopened, (source,)

    def candidates(self, names: Collection[str]) -> dict[str, tuple[Candidate, ...]]:
        return {name: found for name in names if (found := self._with_own(name, self._candidates(name)))}

    def senses(self, nouns: Collection[str]) -> dict[str, tuple[Sense, ...]]:
        found = {}
        for noun in nouns:
            predicates: dict[str, set[str]] = {}
            for class_, predicate in self._subjects_named(noun):
                if predicate in _SENSES:
                    predicates.setdefault(class_.value, set()).add(predicate)
            if predicates:
                usual = _OWN_SENSE if any(_OWN_SENSE in said for said in predicates.values()) else _USUAL
                each = sorted(predicates.items())
                found[noun] = tuple(Sense(_iri(c), said != {_DESCRIBED}, usual in said) for c, said in each)
        return found

    def entities(self, iris: Collection[URIRef]) -> dict[URIRef, Entity]:
        pages = {iri: page for iri in iris if (page := self._page(str(iri)))}
        retyped = [page for page in pages.values() if _TYPE in page and _learned_types(page)]
        self._note_coarse_types({c for page in retyped for c in (*page[_TYPE], *_learned_types(page))})
        return {iri: self._entity(str(iri), page) for iri, page in pages.items()}

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        found = {str(class_): {_iri(str(class_))} for class_ in classes}
        for class_, ancestors in self._select("ancestors", classes):
            found[class_.value].update(map(_iri, ancestors.value.split()))
        return {_iri(class_): frozenset(ancestors) for class_, ancestors in found.items()}

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[ox.Quad]:
        quads = (
            ox.Quad(*quad.triple)
            for subject in subjects
            for graph in (*self._graphs, *self._own_files)
            for quad in self._store.quads_for_pattern(ox.NamedNode(subject), None, None, graph)
            if quad.predicate.value in predicates
        )
        return list(dict.fromkeys(quads))

    def _with_own(self, name: str, listed: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
        """Add the user's entities whose labels the name may be a form of."""
        if not self.has_own_labels or not (own := self._own.entities_named(name)):
            return listed
        known = {str(candidate.entity) for candidate in listed}
        return (*listed, *(Candidate(_iri(iri)) for iri in own if iri not in known))

    def _candidates(self, name: str) -> tuple[Candidate, ...]:
        labelled, pages, link_texts = [], [], []
        for subject, predicate in self._subjects_named(name):
            if predicate == _LINK_TEXT:
                link_texts.append(self._link_text(subject))
            elif predicate in _LABELS:
                labelled.append(subject.value)
            elif predicate in _ALIASES:
                pages.append(subject.value)
        if not (labelled or pages or link_texts):
            return ()
        most = max((count for _, _, count in link_texts), default=0)
        needed = {*labelled, *pages}
        needed.update(page for page, _, count in link_texts if not is_rare(count, most))
        entity_of = {page: entity for page in needed if (entity := self._entity_of(page))}
        links = {entity: _link_count(self._page(entity)) for entity in entity_of.values()}
        exact = {entity_of[page] for page in labelled if page in entity_of}
        uses = dict.fromkeys(links, 0)
        by_origin = Counter[tuple[str, str]]()
        for page, origin, count in link_texts:
            if page in entity_of:
                by_origin[entity_of[page], origin] += count
        # Counts that were learned and counts that were loaded saw the same links, so they do not add up.
        for (entity, _), count in by_origin.items():
            uses[entity] = max(uses[entity], count)
        if not by_origin:
            # The KB stores no count for a label that leads nowhere else, so use the entity's own.
            uses.update((page, links[page]) for page in labelled if page in links)
        candidates = (Candidate(_iri(entity), count, entity in exact) for entity, count in uses.items())
        return shortlist(candidates, lambda entity: links[str(entity)])

    def _link_text(self, node: Any) -> tuple[str, str, int]:
        """Return the page that a link text leads to, the source that counted it, and its count."""
        said = {quad.predicate.value: quad.object.value for quad in self._quads(node, None)}
        # The nodes of one count differ only in their last part.
        return said.get(_REFERS_TO, node.value), node.value.rpartition(":")[0], int(said.get(_COUNT, 0))

    def _entity_of(self, page: str) -> str | None:
        """Return the entity that a page leads to, or None if that is a disambiguation page or a class."""
        entity = self._page(page).get(_CANONICAL, (page,))[0]
        said = self._page(entity)
        # In Wikidata, a disease or a model of aircraft is a class too.
        is_class = _ANCESTOR in said and not (_TYPE in said and is_entity(entity))
        return None if _AMBIGUOUS in said or is_class or is_vocabulary(entity) else entity

    def _entity(self, iri: str, page: _Statements) -> Entity:
        """Build an entity. Stated facts override learned ones."""
        is_named_by_source = _SOURCE_LABEL in page or _OTHER_LABEL in page
        genders = set(page.get(_GENDER) or page.get(_LEARNED_GENDER, []))
        return Entity(
            label=min(page.get(_LABEL) or page.get(_SOURCE_LABEL, []), default=""),
            types=tuple(map(_iri, sorted(self._types(page)))),
            gender=_GENDERS.get(min(genders)) if len(genders) == 1 else None,
            link_count=_link_count(page),
            is_common_noun="true" in page.get(_COMMON_NOUN, ()),
            is_prominent=_VITAL in page,
            own_names=(own_names := self._own.names(iri) if is_named_by_source else ()),
            description=self._own.description(iri) if own_names else "",
        )

    def _types(self, page: _Statements) -> set[str]:
        """Return the stated types. The learned ones count too where they say more, and say nothing else."""
        stated, learned = set(page.get(_TYPE, ())), _learned_types(page)
        if not (stated and learned):
            return stated or set(learned)
        kinds = frozenset[URIRef]().union(*map(self._coarse_of.__getitem__, stated))
        if not kinds:
            return stated.union(learned)
        is_coarse = stated <= {str(self.coarse[kind]) for kind in kinds}
        return stated.union(class_ for class_ in learned if is_coarse and self._coarse_of[class_] == kinds)

    def _note_coarse_types(self, classes: set[str]) -> None:
        if new := [_iri(class_) for class_ in classes if class_ not in self._coarse_of]:
            above = self.ancestors(new)
            self._coarse_of |= {str(class_): above[class_].intersection(self.coarse) for class_ in new}

    def _page(self, iri: str) -> _Statements:
        """Return what is said of an IRI. It is cached, as a name's candidates are soon asked about."""
        if (page := self._pages.get(iri)) is None:
            page = {}
            for quad in self._quads(ox.NamedNode(iri), None):
                if meaning := self._read_as.get(quad.predicate.value):
                    value = quad.object
                    if type(value) is not ox.Literal or (value.language or "en").startswith("en"):
                        page.setdefault(meaning, []).append(value.value)
            if len(self._pages) > _PAGES_REMEMBERED:
                self._pages = {}
            self._pages[iri] = page
        return page

    def _subjects_named(self, text: str) -> list[tuple[Any, str]]:
        """Return the subjects that have this English text, each with the predicate."""
        quads = self._quads(None, ox.Literal(text, language="en"))
        return [(quad.subject, quad.predicate.value) for quad in quads]

    def _quads(self, subject: ox.NamedNode | None, value: ox.Literal | None) -> list[Any]:
        match = self._store.quads_for_pattern
        return [quad for graph in self._graphs for quad in match(subject, None, value, graph)]

    def _select(self, name: str, iris: Iterable[str] = ()) -> list[Any]:
        query = kb_query(f"kb/{name}").replace("$VALUES", " ".join(str(ox.NamedNode(iri)) for iri in iris))
        solutions: Any = self._store.query(query, prefixes=PREFIXES, default_graph=self._graphs)
        return list(map(tuple, solutions))


def _reopened(source: Path | bytes) -> LocalKB:
    if isinstance(source, Path):
        return LocalKB(ox.Store.read_only(str(source)), source)
    (store := ox.Store()).load(source, ox.RdfFormat.N_QUADS)
    return LocalKB(store)


def _learned_types(page: _Statements) -> list[str]:
    return page.get(_ADDED_TYPE) or page.get(_LEARNED_TYPE, [])


def _link_count(page: _Statements) -> int:
    return max(map(int, page.get(_LINK_COUNT, ())), default=0)


def _disjoint(schema: dict[str, dict[str, set[str]]]) -> dict[URIRef, frozenset[URIRef]]:
    def pairs(*predicates: URIRef) -> set[tuple[str, str]]:
        stated = [(a, b) for predicate in predicates for a, of in schema[str(predicate)].items() for b in of]
        return {*stated, *((b, a) for a, b in stated)}

    found = defaultdict(set)
    for a, b in pairs(OWL.disjointWith, SANA.disjointWith) - pairs(SANA.notDisjointWith):
        found[_iri(a)].add(_iri(b))
    return {class_: frozenset(others) for class_, others in found.items()}


@cache
def kb_query(name: str) -> str:
    """Return the text of a query in queries/, such as "kb/schema"."""
    return (QUERIES / f"{name}.rq").read_text(encoding="utf-8")
