"""An endpoint's classes, joined to those of the local KB."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, URIRef

from sanaphor.knowledge.kb.manifests import Role
from sanaphor.knowledge.kb.protocol import KnowledgeBase
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.knowledge.kb.remote.resources import predicates_for
from sanaphor.knowledge.types.classes import with_ancestors
from sanaphor.resources import ONTOLOGIES

_SUBCLASS = predicates_for(Role.SUBCLASS)
_SUBCLASS_OR_EQUIVALENT = _SUBCLASS | {str(OWL.equivalentClass)}


class RemoteTaxonomy:
    def __init__(self, questions: Questions, local: KnowledgeBase) -> None:
        self._questions, self._local = questions, local

    def ancestors(self, classes: Collection[URIRef]) -> dict[URIRef, frozenset[URIRef]]:
        """Return each class's ancestors. The endpoint is asked only up to the classes known locally."""
        known: dict[URIRef, frozenset[URIRef]] = {}
        parents: dict[URIRef, set[URIRef]] = {}
        unseen = set(classes)
        while unseen:
            known |= {c: above for c, above in self._local.ancestors(unseen).items() if len(above) > 1}
            step = self._parents(unseen - known.keys(), _SUBCLASS_OR_EQUIVALENT)
            parents |= step
            unseen = set().union(*step.values()) - parents.keys() - known.keys()
        reached = {class_: with_ancestors([class_], lambda c: parents.get(c, ())) for class_ in classes}
        return {c: frozenset(up.union(*(known.get(other, ()) for other in up))) for c, up in reached.items()}

    def without_inferred(self, types: Mapping[str, set[URIRef]]) -> dict[str, set[URIRef]]:
        """Drop the types that an endpoint inferred: by DBpedia's taxonomy, every person is a species too."""
        parents = self._parents(set().union(*types.values()), _SUBCLASS)
        return {
            entity: classes.difference(*(parents[class_] - {class_} for class_ in classes)) or classes
            for entity, classes in types.items()
        }

    def _parents(self, classes: Iterable[URIRef], predicates: set[str]) -> dict[URIRef, set[URIRef]]:
        said = self._questions.of_iris("facts", map(str, classes), predicates)
        # An aligned class is not followed further, since Wikidata's upper classes lead almost anywhere.
        return {
            URIRef(c): _alignments().get(c) or {URIRef(row.value) for row in rows if row.is_iri}
            for c, rows in said.items()
        }


@cache
def _alignments() -> dict[str, set[URIRef]]:
    """Return the class of ours above each aligned class. A KB with no dump in it lacks these."""
    quads: Any = ox.parse(path=ONTOLOGIES / "alignments.ttl")
    return {q.subject.value: {URIRef(q.object.value)} for q in quads if q.predicate.value in _SUBCLASS}
