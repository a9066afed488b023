"""One entity, one IRI: follow an endpoint's redirects and identities, in both directions."""

from collections.abc import Iterable

from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.kb.remote.pages import Page, article_entity, ascii_address, predicates, titled_iris
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.freebase_keys import title_key
from sanaphor.wikipedia.titles import dbpedia_iri, title_of

_MOST_HOPS = 6
_FACTS = predicates(Role.LABEL, Role.AMBIGUOUS, Role.TYPE, Role.SUBCLASS, Role.GENDER, Role.TITLE)
_IDENTITIES = predicates(Role.IDENTITY)
# Wikidata redirects by owl:sameAs, but its query service has no names on them, and DBpedia has 100 to a page.
_REDIRECTS = predicates(Role.REDIRECT) - _IDENTITIES


class Entities:
    def __init__(self, questions: Questions, local: KnowledgeBase) -> None:
        self._questions, self._local = questions, local

    def pages(self, iris: Iterable[str]) -> dict[str, Page]:
        said = self._questions.of_iris("facts", iris, _FACTS | _REDIRECTS)
        return {iri: Page(iri, rows) for iri, rows in said.items()}

    def canonical(self, iris: Iterable[str]) -> dict[str, str]:
        """Map each IRI to its entity's. What is no entity is left out, and a loop of redirects is ignored."""
        arrived: dict[str, str] = {}
        moving = {iri: iri for iri in iris}
        for _ in range(_MOST_HOPS):
            next_of = self._next(set(moving.values()))
            arrived |= {start: iri for start, iri in moving.items() if next_of.get(iri) == iri}
            moving = {s: next_of[iri] for s, iri in moving.items() if s not in arrived and iri in next_of}
        return arrived | {start: start for start in moving}

    def descriptions(self, iris: Iterable[str]) -> dict[str, list[Page]]:
        """The pages on each entity, under whatever IRIs the endpoint's sources give it."""
        twins = {iri: {iri} for iri in iris}
        titles = {iri: title for iri in twins if (title := title_of(iri))}
        addresses = {iri: ascii_address(title) for iri, title in titles.items()}
        same = self._questions.of_articles([*addresses, *addresses.values()], _IDENTITIES)
        keyed = self._questions.of_names(map(title_key, titles.values()), predicates(Role.TITLE))
        for iri, title in titles.items():
            rows = (*same[iri], *same[addresses[iri]], *keyed[title_key(title)])
            twins[iri] |= titled_iris(title) | {row.value for row in rows}
        pages = self.pages(twin for of_entity in twins.values() for twin in of_entity)
        found = {iri: [pages[twin] for twin in twins[iri] if pages[twin].rows] for iri in twins}
        return {iri: of_entity for iri, of_entity in found.items() if of_entity}

    def _next(self, iris: set[str]) -> dict[str, str]:
        """One step towards each entity's own IRI, which leads to itself."""
        pages = {iri: page for iri, page in self.pages(iris).items() if page.is_entity}
        untitled = (iri for iri, page in pages.items() if not page.title)
        articles = self._questions.of_iris("articles", untitled, _IDENTITIES)
        steps = {}
        for iri, page in pages.items():
            titled = (
                [dbpedia_iri(page.title)] if page.title else [article_entity(r.value) for r in articles[iri]]
            )
            steps[iri] = next(iter([*page.links(Role.REDIRECT), *titled]), iri)
        # The local KB's redirects and disambiguation pages hold where the endpoint says nothing.
        unknown = [iri for iri, page in pages.items() if not page.rows and steps[iri] == iri]
        for subject, predicate, value, _ in self._local.statements(
            unknown, (str(SANA.canonical), str(SANA.ambiguous))
        ):
            if predicate.value == str(SANA.ambiguous):
                steps.pop(subject.value, None)
            else:
                steps[subject.value] = value.value
        return steps
