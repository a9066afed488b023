"""What the pipeline asks of a knowledge base. Each call is one batch, and omits what is unknown."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from pyoxigraph import Quad
from rdflib import URIRef

from sanaphor.document import Candidate, Entity, Sense

_MOST_LINKED = 8
_MOST_EXACT = 4
"""Beyond those. Freebase has thousands of songs of one name."""
_MOST_ALIASED = 3
_LEAST_SHARE = 0.02


def is_rare(links: int, most_links: int) -> bool:
    """Whether a sense has so few of a name's links that it never wins. Its facts would take time to fetch."""
    return links + 1 < _LEAST_SHARE * most_links


def shortlist(ranked: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """What a KB gives for a name: its most linked senses, and a few more whose label or alias it is."""
    likely = [c for c in ranked if c.exact or not is_rare(c.count, ranked[0].count)]
    exact = [c for c in likely[_MOST_LINKED:] if c.exact]
    aliased = [c for c in likely[_MOST_LINKED:] if not c.exact and not c.count]
    return (*likely[:_MOST_LINKED], *exact[:_MOST_EXACT], *aliased[:_MOST_ALIASED])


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
