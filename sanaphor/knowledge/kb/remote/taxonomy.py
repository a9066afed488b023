"""An endpoint's classes, hung under those of the local KB."""

from collections.abc import Collection, Iterable, Mapping

from rdflib import OWL, URIRef

from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.kb.remote.pages import predicates
from sanaphor.knowledge.kb.remote.questions import Questions

_SUBCLASS = predicates(Role.SUBCLASS)
_SUBCLASS_OR_EQUIVALENT = _SUBCLASS | {str(OWL.equivalentClass)}


class Taxonomy:
    def __init__(self, questions: Questions, local: KnowledgeBase) -> None:
        self._questions, self._local = questions, local

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        """Climb the endpoint's taxonomy only as far as the classes that the local KB has placed."""
        placed: dict[URIRef, frozenset[URIRef]] = {}
        parents: dict[URIRef, set[URIRef]] = {}
        unseen = set(classes)
        while unseen:
            placed |= {
                class_: above for class_, above in self._local.ancestors(unseen).items() if len(above) > 1
            }
            step = self._parents(unseen - placed.keys(), _SUBCLASS_OR_EQUIVALENT)
            parents |= step
            unseen = set().union(*step.values()) - parents.keys() - placed.keys()

        def above(class_: URIRef) -> frozenset[URIRef]:
            reached, last = set[URIRef](), {class_}
            while last:
                reached |= last
                last = {parent for child in last for parent in parents.get(child, ())} - reached
            return frozenset(reached.union(*(placed.get(other, ()) for other in reached)))

        return {class_: above(class_) for class_ in classes}

    def most_specific(self, types: Mapping[str, set[URIRef]]) -> dict[str, set[URIRef]]:
        """Drop the types that an endpoint inferred: by DBpedia's taxonomy, every person is a species too."""
        parents = self._parents(set().union(*types.values()), _SUBCLASS)
        return {
            entity: classes.difference(*(parents[class_] - {class_} for class_ in classes)) or classes
            for entity, classes in types.items()
        }

    def _parents(self, classes: Iterable[URIRef], predicates: set[str]) -> dict[URIRef, set[URIRef]]:
        said = self._questions.of_iris("facts", map(str, classes), predicates)
        return {
            URIRef(class_): {URIRef(row.value) for row in rows if row.is_iri} for class_, rows in said.items()
        }
