"""A knowledge base that is a local one with an endpoint's entities added, as if they had been loaded."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Candidate, Entity, Sense
from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase, shortlist
from sanaphor.knowledge.kb.remote.cache import AnswerCache
from sanaphor.knowledge.kb.remote.endpoint import Endpoint
from sanaphor.knowledge.kb.remote.entities import Entities
from sanaphor.knowledge.kb.remote.pages import predicates
from sanaphor.knowledge.kb.remote.privacy import may_leave
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.knowledge.kb.remote.taxonomy import Taxonomy
from sanaphor.wikipedia.titles import title_of

_NAMES = predicates(Role.LABEL, Role.REDIRECT_NAME, Role.ALIAS, Role.LINK_TEXT)


class RemoteKB:
    """The local KB gives what endpoints lack: link counts, the senses of nouns, and the upper classes.

    Only names and IRIs are sent. Every method raises ConnectionError rather than give a part of an answer.
    """

    def __init__(self, address: str, local: KnowledgeBase) -> None:
        endpoint = Endpoint(address)
        self._questions = Questions(endpoint, AnswerCache())
        self._local, self._remote = local, Entities(self._questions, local)
        self._taxonomy = Taxonomy(self._questions, local)
        self.version = f"{local.version}+{endpoint.name}"
        self.disjoint, self.coarse = local.disjoint, local.coarse

    def candidates(self, names: Collection[str]) -> dict[str, tuple[Candidate, ...]]:
        found: dict[str, list[Candidate]] = defaultdict(list)
        found.update((name, list(known)) for name, known in self._local.candidates(names).items())
        sendable = (name for name in names if may_leave(name, found.get(name, ())))
        named = self._questions.of_names(sendable, _NAMES)
        pages = self._remote.pages(row.value for rows in named.values() for row in rows)
        for name, rows in named.items():
            for row in rows:
                page = pages[row.value]
                role = page.source.roles.get(row.predicate)
                if listed := page.links(Role.AMBIGUOUS):
                    found[name] += self._best([Candidate(URIRef(iri)) for iri in listed])
                elif role:
                    exact = role in (Role.LABEL, Role.REDIRECT_NAME) or name == page.title
                    found[name].append(Candidate(URIRef(page.iri), int(role is Role.LINK_TEXT), exact))
        entity_of = self._remote.canonical(str(c.entity) for listed in found.values() for c in listed)
        merged = {name: self._best(_merged(listed, entity_of)) for name, listed in found.items()}
        return {name: candidates for name, candidates in merged.items() if candidates}

    def senses(self, nouns: Collection[str]) -> Mapping[str, tuple[Sense, ...]]:
        return self._local.senses(nouns)

    def entities(self, iris: Collection[URIRef]) -> dict[URIRef, Entity]:
        entities = dict(self._local.entities(iris))
        described = self._remote.descriptions(map(str, iris))
        stated = {iri: {URIRef(c) for page in pages for c in page.types} for iri, pages in described.items()}
        specific = self._taxonomy.most_specific(stated)
        above = self.ancestors(set().union(*specific.values()))
        for iri, pages in described.items():
            known, types = entities.get(URIRef(iri), Entity()), specific[iri]
            # Types that lead to no upper class cannot stand in for those that tell a person from a place.
            if all(above[class_].isdisjoint(self.coarse) for class_ in types):
                types |= set(known.types)
            labels = (label for page in pages for label in page.values(Role.LABEL))
            genders = {gender for page in pages for gender in page.genders}
            entities[URIRef(iri)] = replace(
                known,
                label=known.label or title_of(iri) or min(labels, default=""),
                types=tuple(sorted(types)),
                gender=genders.pop() if len(genders) == 1 else known.gender,
            )
        return entities

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        return self._taxonomy.ancestors(classes)

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[ox.Quad]:
        said = self._questions.of_iris("facts", subjects, predicates)
        quads = (ox.Quad(ox.NamedNode(s), ox.NamedNode(r.predicate), r.term) for s in said for r in said[s])
        return list(dict.fromkeys([*self._local.statements(subjects, predicates), *quads]))

    def _best(self, candidates: list[Candidate]) -> tuple[Candidate, ...]:
        known = self._local.entities([candidate.entity for candidate in candidates])
        links = {iri: entity.link_count for iri, entity in known.items()}
        ranked = sorted(candidates, key=lambda c: (-c.count, not c.exact, -links.get(c.entity, 0), c.entity))
        return shortlist(ranked)


def _merged(candidates: Iterable[Candidate], entity_of: Mapping[str, str]) -> list[Candidate]:
    counts: Counter[str] = Counter()
    exact = set()
    for candidate in candidates:
        if entity := entity_of.get(str(candidate.entity)):
            counts[entity] += candidate.count
            if candidate.exact:
                exact.add(entity)
    return [Candidate(URIRef(entity), count, entity in exact) for entity, count in counts.items()]
