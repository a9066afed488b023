"""Subsumption and disjointness between named classes, worked out by owlready2 without a reasoner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from io import BytesIO

from pyoxigraph import NamedNode, Quad, RdfFormat, Triple, serialize
from rdflib import OWL, RDF, RDFS

from sanaphor.vocabulary import SANA

_SUBCLASS = NamedNode(RDFS.subClassOf)
_NOT_SUBCLASS = NamedNode(SANA.notSubClassOf)
_EQUIVALENT = NamedNode(OWL.equivalentClass)
_DISJOINT = NamedNode(OWL.disjointWith)
_ANCESTOR = NamedNode(SANA.ancestor)
_AXIOMS = {_SUBCLASS, _NOT_SUBCLASS, _EQUIVALENT, _DISJOINT}
_GROUPS = "urn:sanaphor:classes#"

_Pair = tuple[NamedNode, NamedNode]


def class_closure(quads: Iterable[Quad]) -> Iterator[Quad]:
    """Yield `sana:ancestor` for every class that the axioms name, and `owl:disjointWith` in both directions.

    A class's ancestors are itself, its superclasses and the classes equivalent to any of them; the classes
    of a cycle are equivalent. A subclass axiom that `sana:notSubClassOf` denies is not followed.
    Anonymous classes are ignored. The order is the same on every run.
    """
    axioms: dict[NamedNode, set[_Pair]] = {predicate: set() for predicate in _AXIOMS}
    for quad in quads:
        a, b = quad.subject, quad.object
        if quad.predicate in _AXIOMS and isinstance(a, NamedNode) and isinstance(b, NamedNode):
            axioms[quad.predicate].add((a, b))

    classes = {class_ for pairs in axioms.values() for pair in pairs for class_ in pair}
    if not classes:
        return
    steps = (axioms[_SUBCLASS] - axioms[_NOT_SUBCLASS]) | _both_ways(axioms[_EQUIVALENT])
    for class_, ancestor in _ancestors(sorted(classes, key=str), steps):
        yield Quad(class_, _ANCESTOR, ancestor)
    for a, b in sorted(_both_ways(axioms[_DISJOINT]), key=str):
        yield Quad(a, _DISJOINT, b)


def _both_ways(pairs: set[_Pair]) -> set[_Pair]:
    return pairs | {(b, a) for a, b in pairs}


def _ancestors(classes: list[NamedNode], steps: set[_Pair]) -> Iterator[_Pair]:
    from owlready2 import World

    # owlready2 drops an edge of each cycle, so it is given one class for each group of equivalent ones.
    group_of = _equivalence_groups(classes, steps)
    members = defaultdict(list)
    for class_, group in group_of.items():
        members[group.value].append(class_)
    triples = [Triple(group, NamedNode(RDF.type), NamedNode(OWL.Class)) for group in set(group_of.values())]
    triples += {Triple(group_of[a], _SUBCLASS, group_of[b]) for a, b in steps if group_of[a] != group_of[b]}

    # It sees these triples and nothing else, so there is no owl:imports for it to fetch.
    file = BytesIO(serialize(triples, format=RdfFormat.N_TRIPLES) or b"")
    with closing(World()) as world:
        world.get_ontology(_GROUPS).load(fileobj=file, format="ntriples")
        for class_ in classes:
            groups = world[group_of[class_].value].ancestors()
            ancestors = [member for group in groups for member in members[group.iri]]
            yield from ((class_, ancestor) for ancestor in sorted(ancestors, key=str))


def _equivalence_groups(classes: list[NamedNode], steps: set[_Pair]) -> dict[NamedNode, NamedNode]:
    """Name each set of classes that are all subclasses of each other."""
    from scipy.sparse import dok_array
    from scipy.sparse.csgraph import connected_components

    index = {class_: i for i, class_ in enumerate(classes)}
    graph = dok_array((len(classes), len(classes)), dtype=bool)
    for a, b in steps:
        graph[index[a], index[b]] = True
    _, groups = connected_components(graph.tocsr(), connection="strong")
    return {class_: NamedNode(f"{_GROUPS}{group}") for class_, group in zip(classes, groups, strict=True)}
