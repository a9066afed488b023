"""What the pipeline asks of a knowledge base. Each call is one batch, and omits what is unknown."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Protocol

from pyoxigraph import Quad
from rdflib import URIRef

from sanaphor.document import Candidate, Entity, Sense

_MOST_LINKED = 8
_MOST_EXACT = 4
"""Besides the most linked ones. Freebase has thousands of songs of one name."""
_MOST_ALIASED = 3
_LEAST_SHARE = 0.02


def is_rare(links: int, most_links: int) -> bool:
    """Say whether a candidate has so few of a name's links that its facts are not worth fetching."""
    return links + 1 < _LEAST_SHARE * most_links


def shortlist(candidates: Iterable[Candidate], links: Callable[[URIRef], int]) -> tuple[Candidate, ...]:
    """Keep a name's most linked candidates, and a few whose label or alias it is. `links` breaks ties."""
    if len(ranked := list(candidates)) < 2:
        return tuple(ranked)
    ranked.sort(key=lambda c: (-c.count, not c.exact, -links(c.entity), str(c.entity)))
    likely = [c for c in ranked if c.exact or not is_rare(c.count, ranked[0].count)]
    exact = [c for c in likely[_MOST_LINKED:] if c.exact]
    aliased = [c for c in likely[_MOST_LINKED:] if not c.exact and not c.count]
    return (*likely[:_MOST_LINKED], *exact[:_MOST_EXACT], *aliased[:_MOST_ALIASED])


class KnowledgeBase(Protocol):
    version: str
    disjoint: dict[URIRef, frozenset[URIRef]]
    coarse: dict[URIRef, URIRef]
    """The class that output shows for each upper class."""
    has_own_labels: bool

    @property
    def local(self) -> "KnowledgeBase":
        """The part that answers without sending anything anywhere."""

    @property
    def own_keys(self) -> Callable[[Collection[str]], Mapping[str, bool]]:
        """Tells which match keys the labels of the user's own files have."""

    def candidates(self, names: Collection[str]) -> Mapping[str, tuple[Candidate, ...]]:
        """Return each name's entities, most linked first. None is a redirect or a disambiguation page."""

    def senses(self, nouns: Collection[str]) -> Mapping[str, tuple[Sense, ...]]: ...

    def entities(self, iris: Collection[URIRef]) -> Mapping[URIRef, Entity]: ...

    def ancestors(self, classes: Collection[URIRef]) -> Mapping[URIRef, frozenset[URIRef]]: ...

    def statements(self, subjects: Collection[str], predicates: Collection[str]) -> list[Quad]:
        """Return the KB's own triples about the subjects, for the rules of users."""
