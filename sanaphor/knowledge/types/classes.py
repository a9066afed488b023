"""Questions about classes, answered from a document's facts."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TypeVar

from rdflib import URIRef

from sanaphor.document import Facts
from sanaphor.vocabulary import SANA

UPPER_CLASS_OF = {
    "person": SANA.Person,
    "place": SANA.Place,
    "organization": SANA.Organisation,
    "event": SANA.Event,
    "time": SANA.Time,
    "animal": SANA.Species,
    "plant": SANA.Species,
}
"""The upper class of each mention category that has one. "abstract" and "object" are too vague."""

_Class = TypeVar("_Class", bound=str)
_NO_CLASSES = frozenset[URIRef]()
_PEOPLE_AND_PLACES = frozenset((SANA.Person, SANA.Place))


class Fit(Enum):
    MATCH = auto()
    OPEN = auto()
    CLASH = auto()


def ancestors(facts: Facts, classes: Iterable[URIRef]) -> frozenset[URIRef]:
    each = [facts.ancestors.get(class_) or frozenset((class_,)) for class_ in classes]
    return each[0] if len(each) == 1 else _NO_CLASSES.union(*each)


def fit(facts: Facts, classes: Iterable[URIRef], category: str) -> Fit:
    """Say whether a member of the classes can be what the front end took a mention for."""
    above, upper = ancestors(facts, classes), UPPER_CLASS_OF.get(category)
    if upper in above:
        return Fit.MATCH
    excluded = facts.disjoint.get(upper, _NO_CLASSES) if upper else _PEOPLE_AND_PLACES if category else ()
    return Fit.OPEN if above.isdisjoint(excluded) else Fit.CLASH


def most_specific(classes: Iterable[_Class], is_a: Callable[[_Class, _Class], bool]) -> list[_Class]:
    """Drop each class that another implies. Of equivalent classes, the first stays."""
    kept: list[_Class] = []
    for class_ in classes:
        if not any(is_a(other, class_) for other in kept):
            kept = [other for other in kept if not is_a(class_, other)] + [class_]
    return kept


def with_ancestors(classes: Iterable[_Class], parents: Callable[[_Class], Iterable[_Class]]) -> set[_Class]:
    """Return the classes, their parents, the parents of those, and so on."""
    found, new = set[_Class](), set(classes)
    while new:
        found |= new
        new = {parent for class_ in new for parent in parents(class_)} - found
    return found


def coarse_types(facts: Facts, classes: Iterable[URIRef]) -> list[URIRef]:
    return sorted(facts.coarse[upper] for upper in facts.coarse.keys() & ancestors(facts, classes))
