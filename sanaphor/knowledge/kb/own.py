"""Read the user's own vocabulary from a store: its entities by their match keys, and what it says of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import pyoxigraph as ox
from rdflib import RDF, RDFS, SKOS

from sanaphor.knowledge.kb.manifests import OWN, Role, manifests
from sanaphor.knowledge.own.keys import person_keys, phrase_keys
from sanaphor.knowledge.own.matching import is_form_of_name
from sanaphor.vocabulary import SANA

OWN_LAYER = ox.NamedNode(SANA.ownLayer)
_MATCH_KEY = ox.NamedNode(SANA.matchKey)

_NAMES = ox.NamedNode(SANA.label), ox.NamedNode(SANA.otherLabel)
_EXPORTED_AS = {
    str(SANA.label): RDFS.label,
    str(SANA.otherLabel): SKOS.altLabel,
    "https://w3id.org/sanaphor/source/own#type": RDF.type,
}
_MOST_NAMESAKES = 40
"""Of more people than this with one surname and initial, the text cannot tell which is meant."""
_MOST_SURNAME_BEARERS = 5
_MOST_FACTS = 40


def own_entity_triples(store: ox.Store, iris: Iterable[str]) -> Iterator[ox.Triple]:
    """Yield the labels and types that the user's files give these entities, and the names of those types."""
    classes = set()
    for entity in map(ox.NamedNode, sorted(set(iris))):
        quads: Any = list(store.quads_for_pattern(entity, None, None, OWN_LAYER))
        said = [
            (_EXPORTED_AS[q.predicate.value], q.object) for q in quads if q.predicate.value in _EXPORTED_AS
        ]
        if any(quad.predicate.value == str(SANA.commonNoun) for quad in quads):
            said.append((RDF.type, ox.NamedNode(SKOS.Concept)))
        classes |= {value for predicate, value in said if predicate == RDF.type}
        yield from (ox.Triple(entity, ox.NamedNode(p), value) for p, value in sorted(said, key=str))
    for class_ in sorted(classes, key=str):
        names = store.quads_for_pattern(class_, None, None, OWN_LAYER)
        nouns = sorted(q.object.value for q in names if isinstance(q.object, ox.Literal))
        yield from (ox.Triple(class_, ox.NamedNode(RDFS.label), ox.Literal(n, language="en")) for n in nouns)


class OwnVocabulary:
    def __init__(self, store: ox.Store, files: Sequence[ox.NamedNode]) -> None:
        self._store, self._files = store, files
        self.is_empty = not any(store.quads_for_pattern(None, _MATCH_KEY, None, OWN_LAYER))
        source = manifests()[OWN]
        self._naming = {*source.predicates(Role.LABEL), *source.predicates(Role.REDIRECT_NAME)}

    def known_keys(self, keys: Collection[str]) -> dict[str, bool]:
        return {key: True for key in keys if self._with_key(key, 1)}

    def entities_named(self, phrase: str) -> list[str]:
        """Return the entities that have a label of which the phrase may be a form."""
        if self.is_empty:
            return []
        found = [iri for key in phrase_keys(phrase) for iri in self._with_key(key, _MOST_NAMESAKES)]
        for key in () if found or phrase.islower() else person_keys(phrase, of_label=False):
            most = _MOST_SURNAME_BEARERS if key.startswith(".") else _MOST_NAMESAKES
            if len(people := self._with_key(key, most + 1)) <= most:
                found += (iri for iri in people if any(is_form_of_name(phrase, n) for n in self.names(iri)))
        return sorted(set(found))

    def names(self, iri: str) -> tuple[str, ...]:
        if self.is_empty:
            return ()
        quads: Any = self._store.quads_for_pattern(ox.NamedNode(iri), None, None, OWN_LAYER)
        return tuple(sorted(quad.object.value for quad in quads if quad.predicate in _NAMES))

    def description(self, iri: str) -> str:
        """Return the entity's texts other than its names, and the names of what it is related to."""
        return "; ".join(sorted(set(self._texts(ox.NamedNode(iri)))))

    def _texts(self, entity: ox.NamedNode) -> Iterator[str]:
        for quad in self._stated(entity, None):
            if isinstance(quad.object, ox.Literal):
                yield from [quad.object.value] * (quad.predicate.value not in self._naming)
            elif isinstance(quad.object, ox.BlankNode):
                yield from (name for q in self._stated(quad.object, None) for name in self._said(q.object))
            else:
                yield from self._said(quad.object)
        for quad in self._stated(None, entity):
            yield from self._said(quad.subject)

    def _said(self, term: Any) -> Sequence[str]:
        if isinstance(term, ox.NamedNode):
            return self.names(term.value)
        return [term.value] if isinstance(term, ox.Literal) else []

    def _stated(self, subject: Any, value: Any) -> list[Any]:
        match = self._store.quads_for_pattern
        return [q for file in self._files for q in islice(match(subject, None, value, file), _MOST_FACTS)]

    def _with_key(self, key: str, most: int) -> list[str]:
        quads: Any = self._store.quads_for_pattern(None, _MATCH_KEY, ox.Literal(key), OWN_LAYER)
        return [quad.subject.value for quad in islice(quads, most)]
