"""Derive each class's ancestors and names from the axioms of the default graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from sys import intern
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox
from rdflib import OWL, RDFS

from sanaphor.ingest import terms
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.layer import english
from sanaphor.ingest.load.scratch import Scratch
from sanaphor.ingest.names import normalise_name
from sanaphor.knowledge.kb.local import kb_query
from sanaphor.knowledge.kb.manifests import is_entity, manifests
from sanaphor.knowledge.kb.owl import class_closure
from sanaphor.vocabulary import SANA

_DEFAULT = ox.DefaultGraph()
_OTHER_AXIOMS = tuple(map(ox.NamedNode, (OWL.equivalentClass, OWL.disjointWith, SANA.notSubClassOf)))
_LABELS = ox.NamedNode(RDFS.label), ox.NamedNode(SANA.label)
_ANCESTOR_COUNTS = "SELECT ?a (COUNT(*) AS ?n) { ?a sana:ancestor ?b } GROUP BY ?a"
_STEPS = "SELECT ?a ?b { ?a rdfs:subClassOf ?b }"


def objects(database: ox.Store, subject: Any, predicate: ox.NamedNode) -> set[Any]:
    """Return the objects that a subject and a predicate have in the default graph."""
    return {quad.object for quad in database.quads_for_pattern(subject, predicate, None, _DEFAULT)}


def derive_ancestors(scratch: Scratch) -> None:
    database = scratch.database
    # Axioms are only ever added, so a class with as many ancestors as before has the same ones.
    counts = {class_: int(count) for class_, count in scratch.select(_ANCESTOR_COUNTS)}
    named = {class_ for (class_,) in scratch.select("SELECT ?a { ?a sana:className ?name }")}

    def lines() -> Iterator[str]:
        for class_, ancestors in _closure(scratch):
            if counts.get(class_) != len(ancestors):
                stored = objects(database, _node(class_), terms.ANCESTOR) if class_ in counts else ()
                yield from (f"{class_} sana:ancestor {new} ." for new in ancestors - set(map(str, stored)))
            if class_ not in named and (names := _names(database, class_)):
                # In one line, so that a killed run writes all or none.
                yield f"{class_} sana:className {', '.join(map(english, names))} ."

    writing.append(database, lines())


def _closure(scratch: Scratch) -> Iterator[tuple[str, set[str]]]:
    """Yield each class with its ancestors.

    OWL is slow, so it gets only the core: the classes in cycles or in other axioms, and all above them.
    The rest are plain branches, which inherit the ancestors of their parents.
    """
    patterns = (scratch.database.quads_for_pattern(None, axiom, None, _DEFAULT) for axiom in _OTHER_AXIOMS)
    axioms = [quad for quads in patterns for quad in quads]
    in_axioms = {str(class_) for quad in axioms for class_ in (quad.subject, quad.object)}
    parents = _parents(scratch, in_axioms)
    children = Counter(parent for above in parents.values() for parent in above)
    children_left = children.copy()
    branches = [class_ for class_ in parents if not children[class_] and class_ not in in_axioms]
    for class_ in branches:
        children_left.subtract(parents[class_])
        branches += (c for c in parents[class_] if not children_left[c] and c not in in_axioms)

    for class_ in (parents.keys() | {c for c in in_axioms if c[0] == "<"}) - set(branches):
        axioms += (ox.Quad(_node(class_), terms.SUBCLASS, _node(c)) for c in (class_, *parents[class_]))
    above: dict[str, set[str]] = defaultdict(set)
    for quad in class_closure(axioms):
        if quad.predicate == terms.ANCESTOR:
            above[str(quad.subject)].add(intern(str(quad.object)))
    yield from above.items()
    for class_ in reversed(branches):
        ancestors = {class_}.union(*(above[parent] for parent in parents[class_]))
        if children[class_]:
            above[class_] = ancestors
        yield class_, ancestors


def _parents(scratch: Scratch, in_axioms: set[str]) -> dict[str, list[str]]:
    """Return each class's parents. Wikidata's millions of unused classes, such as genes, are left out."""
    needed = in_axioms | {parent for _, parent in scratch.select(_STEPS)}
    needed |= {class_ for (class_,) in scratch.select(kb_query("kb/derive/classes-in-use"))}
    parents: dict[str, list[str]] = defaultdict(list)
    for class_, parent in scratch.select(_STEPS):
        if class_[0] == parent[0] == "<" and (class_ in needed or not is_entity(class_[1:-1])):
            parents[intern(class_)].append(intern(parent))
    return parents


def _names(database: ox.Store, class_: str) -> set[str]:
    held = (source.class_name.match(class_[1:-1]) for source in manifests().values())
    names = [unquote(match[1] or "").replace("_", " ") for match in held if match]
    if not names:
        labels = (label for predicate in _LABELS for label in objects(database, _node(class_), predicate))
        names = [label.value for label in labels if getattr(label, "language", None) == "en"]
    return {normalise_name(name).lower() for name in names if name}


def _node(term: str) -> ox.NamedNode:
    return ox.NamedNode(term[1:-1])
