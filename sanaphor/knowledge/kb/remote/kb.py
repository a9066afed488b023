"""A knowledge base that adds an endpoint's entities to a local one, as if they had been loaded."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Candidate, Entity
from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase, shortlist
from sanaphor.knowledge.kb.remote.cache import AnswerCache
from sanaphor.knowledge.kb.remote.endpoint import Endpoint
from sanaphor.knowledge.kb.remote.entities import RemoteEntities
from sanaphor.knowledge.kb.remote.privacy import may_be_sent
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.knowledge.kb.remote.resources import predicates_for
from sanaphor.knowledge.kb.remote.taxonomy import RemoteTaxonomy
from sanaphor.wikipedia.titles import title_of

_NAMES = predicates_for(Role.LABEL, Role.REDIRECT_NAME, Role.ALIAS, Role.LINK_TEXT)


class RemoteKB:
    """A local KB and an endpoint. The local one gives link counts, the senses of nouns and upper classes.

    Only names and IRIs are sent. Every method raises ConnectionError rather than give a part of an answer.
    It pickles as the local KB and the address, with any password in it.
    """

    def __init__(self, address: str, local: KnowledgeBase) -> None:
        self._address, endpoint = address, Endpoint(address)
        self._questions = Questions(endpoint, AnswerCache())
        self._local, self._remote = local, RemoteEntities(self._questions, local)
        self._taxonomy = RemoteTaxonomy(self._questions, local)
        self.version = f"{local.version}+{endpoint.name}"
        self.disjoint, self.coarse = local.disjoint, local.coarse
        self.local, self.has_own_labels, self.own_keys = local, local.has_own_labels, local.own_keys
        self.senses, self.ancestors = local.senses, self._taxonomy.ancestors

    def __reduce__(self) -> tuple[type["RemoteKB"], tuple[str, KnowledgeBase]]:
        return RemoteKB, (self._address, self._local)

    def candidates(self, names: Collection[str]) -> dict[str, tuple[Candidate, ...]]:
        found: dict[str, list[Candidate]] = defaultdict(list)
        found.update((name, list(known)) for name, known in self._local.candidates(names).items())
        sendable = (name for name in names if may_be_sent(name, found.get(name, ())))
        named = self._questions.of_names(sendable, _NAMES)
        resources = self._remote.resources(row.value for rows in named.values() for row in rows)
        for name, rows in named.items():
            for row in rows:
                resource = resources[row.value]
                role = resource.source.roles.get(row.predicate)
                if listed := resource.links(Role.AMBIGUOUS):
                    found[name] += self._best([Candidate(URIRef(iri)) for iri in listed])
                elif role:
                    exact = role in (Role.LABEL, Role.REDIRECT_NAME) or name == resource.title
                    found[name].append(Candidate(URIRef(resource.iri), int(role is Role.LINK_TEXT), exact))
        entity_of = self._remote.canonical(str(c.entity) for listed in found.values() for c in listed)
        merged = {name: self._best(_merged(listed, entity_of)) for name, listed in found.items()}
        return {name: candidates for name, candidates in merged.items() if candidates}

    def entities(self, iris: Collection[URIRef]) -> dict[URIRef, Entity]:
        entities = dict(self._local.entities(iris))
        described = self._remote.descriptions(map(str, iris))
        stated = {
            iri: {URIRef(c) for resource in resources for c in resource.types}
            for iri, resources in described.items()
        }
        specific = self._taxonomy.without_inferred(stated)
        above = self.ancestors(set().union(*specific.values()))
        for iri, resources in described.items():
            known, types = entities.get(URIRef(iri), Entity()), specific[iri]
            # Keep the local types too if the endpoint's do not even tell a person from a place.
            if all(above[class_].isdisjoint(self.coarse) for class_ in types):
                types |= set(known.types)
            labels = (label for resource in resources for label in resource.values(Role.LABEL))
            genders = {gender for resource in resources for gender in resource.genders}
            entities[URIRef(iri)] = replace(
                known,
                label=known.label or title_of(iri) or min(labels, default=""),
                types=tuple(sorted(types)),
                gender=genders.pop() if len(genders) == 1 else known.gender,
            )
        return entities

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[ox.Quad]:
        said = self._questions.of_iris("facts", subjects, predicates)
        quads = (ox.Quad(ox.NamedNode(s), ox.NamedNode(r.predicate), r.term) for s in said for r in said[s])
        return list(dict.fromkeys([*self._local.statements(subjects, predicates), *quads]))

    def _best(self, candidates: list[Candidate]) -> tuple[Candidate, ...]:
        known = self._local.entities([candidate.entity for candidate in candidates])
        return shortlist(candidates, lambda iri: known[iri].link_count if iri in known else 0)


def _merged(candidates: Iterable[Candidate], entity_of: Mapping[str, str]) -> list[Candidate]:
    counts: Counter[str] = Counter()
    exact = set()
    for candidate in candidates:
        if entity := entity_of.get(str(candidate.entity)):
            counts[entity] += candidate.count
            if candidate.exact:
                exact.add(entity)
    return [Candidate(URIRef(entity), count, entity in exact) for entity, count in counts.items()]
