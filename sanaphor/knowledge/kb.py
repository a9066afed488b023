"""What the pipeline asks of a knowledge base. Each call is one batch, and omits what is unknown."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from pyoxigraph import Quad
from rdflib import URIRef

from sanaphor.document import Candidate, Entity, Sense

_MOST_CANDIDATES = 8
_MOST_EXACT = 4
"""Beyond those. Freebase has thousands of songs of one name."""


def shortlist(ranked: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """What a KB gives for a name: its first few candidates, and a few more whose label it is."""
    exact = [candidate for candidate in ranked[_MOST_CANDIDATES:] if candidate.exact]
    return (*ranked[:_MOST_CANDIDATES], *exact[:_MOST_EXACT])


class KnowledgeBase(Protocol):
    @property
    def version(self) -> str: ...

    @property
    def disjoint(self) -> Mapping[URIRef, frozenset[URIRef]]: ...

    @property
    def coarse(self) -> Mapping[URIRef, URIRef]: ...

    def candidates(self, names: Collection[str]) -> Mapping[str, tuple[Candidate, ...]]:
        """Most linked first, with redirects followed and no disambiguation page."""

    def senses(self, nouns: Collection[str]) -> Mapping[str, tuple[Sense, ...]]: ...

    def entities(self, iris: Collection[URIRef]) -> Mapping[URIRef, Entity]: ...

    def ancestors(self, classes: Collection[URIRef]) -> Mapping[URIRef, frozenset[URIRef]]: ...

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[Quad]:
        """The KB's own triples, for the rules of users."""
