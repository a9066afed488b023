"""Questions about classes, answered from a document's facts."""

from collections.abc import Iterable
from enum import Enum, auto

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
"""For the front end's categories. The others, "abstract", "object" and "substance", say too little."""

_NO_CLASSES = frozenset[URIRef]()
_AGENTS_AND_PLACES = frozenset((SANA.Person, SANA.Place))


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
    excluded = facts.disjoint.get(upper, _NO_CLASSES) if upper else _AGENTS_AND_PLACES if category else ()
    return Fit.OPEN if above.isdisjoint(excluded) else Fit.CLASH


def most_specific(facts: Facts, classes: Iterable[URIRef]) -> list[URIRef]:
    """Drop each class that another implies. Of equivalent classes, the first stays."""
    kept: list[URIRef] = []
    for class_ in classes:
        if class_ not in ancestors(facts, kept):
            above = ancestors(facts, (class_,))
            kept = [*(other for other in kept if other not in above), class_]
    return kept


def coarse_types(facts: Facts, classes: Iterable[URIRef]) -> list[URIRef]:
    return sorted(facts.coarse[upper] for upper in facts.coarse.keys() & ancestors(facts, classes))
