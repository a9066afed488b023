"""Give each of an endpoint's entities one IRI, by following redirects and identities in both directions."""

from collections.abc import Iterable

from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.knowledge.kb.remote.resources import Resource, article_entity, predicates_for, titled_iris
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.freebase_keys import title_key
from sanaphor.wikipedia.titles import ascii_address, dbpedia_iri, title_of

_MOST_HOPS = 6
_FACTS = predicates_for(Role.LABEL, Role.AMBIGUOUS, Role.TYPE, Role.SUBCLASS, Role.GENDER, Role.TITLE)
_IDENTITIES = predicates_for(Role.IDENTITY)
# owl:sameAs is not followed: Wikidata's redirects have no names, and a DBpedia page has a hundred of them.
_REDIRECTS = predicates_for(Role.REDIRECT) - _IDENTITIES


class RemoteEntities:
    def __init__(self, questions: Questions, local: KnowledgeBase) -> None:
        self._questions, self._local = questions, local

    def resources(self, iris: Iterable[str]) -> dict[str, Resource]:
        said = self._questions.of_iris("facts", iris, _FACTS | _REDIRECTS)
        return {iri: Resource(iri, rows) for iri, rows in said.items()}

    def canonical(self, iris: Iterable[str]) -> dict[str, str]:
        """Map each IRI to its entity's. What is no entity is left out, and a loop of redirects is ignored."""
        finished: dict[str, str] = {}
        unfinished = {iri: iri for iri in iris}
        for _ in range(_MOST_HOPS):
            next_of = self._next_iris(set(unfinished.values()))
            finished |= {start: iri for start, iri in unfinished.items() if next_of.get(iri) == iri}
            unfinished = {
                s: next_of[iri] for s, iri in unfinished.items() if s not in finished and iri in next_of
            }
        return finished | {start: start for start in unfinished}

    def descriptions(self, iris: Iterable[str]) -> dict[str, list[Resource]]:
        """Return what the endpoint says of each entity, under each IRI that its sources give it."""
        same_iris = {iri: {iri} for iri in iris}
        titles = {iri: title for iri in same_iris if (title := title_of(iri))}
        addresses = {iri: ascii_address(title) for iri, title in titles.items()}
        same = self._questions.of_articles([*addresses, *addresses.values()], _IDENTITIES)
        keyed = self._questions.of_names(map(title_key, titles.values()), predicates_for(Role.TITLE))
        for iri, title in titles.items():
            rows = (*same[iri], *same[addresses[iri]], *keyed[title_key(title)])
            same_iris[iri] |= titled_iris(title) | {row.value for row in rows}
        resources = self.resources(other for of_entity in same_iris.values() for other in of_entity)
        found = {
            iri: [resources[other] for other in same_iris[iri] if resources[other].rows] for iri in same_iris
        }
        return {iri: of_entity for iri, of_entity in found.items() if of_entity}

    def _next_iris(self, iris: set[str]) -> dict[str, str]:
        """Map each IRI one step towards its entity's own IRI, which maps to itself."""
        resources = {iri: resource for iri, resource in self.resources(iris).items() if resource.is_entity}
        untitled = (iri for iri, resource in resources.items() if not resource.title)
        articles = self._questions.of_iris("articles", untitled, _IDENTITIES)
        steps = {}
        for iri, resource in resources.items():
            of_title = [dbpedia_iri(resource.title)] if resource.title else []
            of_articles = [article_entity(row.value) for row in articles.get(iri, ())]
            steps[iri] = [*resource.links(Role.REDIRECT), *of_title, *of_articles, iri][0]
        # The local KB's redirects and disambiguation resources hold where the endpoint says nothing.
        unknown = [iri for iri, resource in resources.items() if not resource.rows and steps[iri] == iri]
        local = self._local.statements(unknown, (str(SANA.canonical), str(SANA.ambiguous)))
        for subject, predicate, value, _ in local:
            if predicate.value == str(SANA.ambiguous):
                steps.pop(subject.value, None)
            else:
                steps[subject.value] = value.value
        return steps
