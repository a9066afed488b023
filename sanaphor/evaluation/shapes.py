"""Checks NIF against `ontologies/shapes.ttl`, and each string's offsets against its text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pyoxigraph as ox
from rdflib import RDF, SH, Graph

from sanaphor.rdf.reading import reader
from sanaphor.rdf.terms import to_rdflib
from sanaphor.resources import ONTOLOGIES
from sanaphor.vocabulary import NIF, PREFIXES, prefixed

_CHAR_RANGE = re.compile(r"#char=(\d+),(\d+)$")
_FIRST_IRI = re.compile(r"<([^<>]*)>")
_LONGEST_VALUE = 80


def nif_problems(quads: Iterable[ox.Quad]) -> Iterator[str]:
    """Yield a line for each problem. NIF 2.0 is checked as the NIF 2.1 that says the same."""
    quads = list(quads)
    bad_spans: list[str] = []
    try:
        count = sum(1 for _ in reader.documents(quads, bad_spans.append))
    except ValueError as error:
        yield str(error)
    else:
        yield from ["it holds no document, since nothing has a nif:isString"] * (not count)
    yield from bad_spans
    misplaced = {found[1] for problem in bad_spans if (found := _FIRST_IRI.match(problem))}
    subjects = {quad.subject for quad in quads}
    spelled = {_as_2_1(node).value: node.value for node in subjects if isinstance(node, ox.NamedNode)}
    triples = [ox.Quad(_as_2_1(quad.subject), quad.predicate, _as_2_1(quad.object)) for quad in quads]
    by_query = (
        (node, rule) for node, rule in _query_violations(triples) if spelled.get(node) not in misplaced
    )
    for node, problem in sorted({*_core_violations(triples), *by_query}):
        yield f"<{spelled.get(node, node)}>: {problem}"


def _as_2_1(term: Any) -> Any:
    if not isinstance(term, ox.NamedNode):
        return term
    if term.value == str(NIF.RFC5147String):
        return ox.NamedNode(NIF.OffsetBasedString)
    return ox.NamedNode(_CHAR_RANGE.sub(r"#offset_\1_\2", term.value)) if "#char=" in term.value else term


@cache
def _shapes() -> Graph:
    return Graph().parse(ONTOLOGIES / "shapes.ttl")


def _core_shapes() -> Graph:
    """Return the shapes without SPARQL, and with a node shape's targets given to each of its property shapes.

    That means the same, but pySHACL then sets up a property shape once, and not again for each node.
    """
    shapes = Graph()
    shapes += (triple for triple in _shapes() if triple[1] != SH.sparql)
    for shape, property_shape in _shapes().subject_objects(SH.property):
        targets = [(p, o) for p, o in shapes.predicate_objects(shape) if str(p).startswith(str(SH.target))]
        # A shape that another one refers to must stay whole.
        if targets and (None, None, shape) not in shapes:
            shapes.remove((shape, SH.property, property_shape))
            shapes += ((property_shape, *target) for target in targets)
    return shapes


def _core_violations(triples: list[ox.Quad]) -> Iterator[tuple[str, str]]:
    """Yield each node that breaks a constraint of SHACL Core, and how."""
    import pyshacl

    data, shapes = Graph(), _core_shapes()
    data += ((to_rdflib(t.subject), to_rdflib(t.predicate), to_rdflib(t.object)) for t in triples)
    for graph in (data, shapes):
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace, replace=True)
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes)
    assert isinstance(report, Graph)
    for result in report.subjects(RDF.type, SH.ValidationResult):
        node, path, value, message = (
            report.value(result, key) for key in (SH.focusNode, SH.resultPath, SH.value, SH.resultMessage)
        )
        about = f"{prefixed(str(path))} " if path and ":" in str(path) else ""
        about += f"{str(value)[:_LONGEST_VALUE]!r} " if value is not None and value != node else ""
        yield str(node), f"{about.strip()}: {message}".removeprefix(": ")


def _query_violations(triples: list[ox.Quad]) -> Iterator[tuple[str, str]]:
    """Run each SPARQL constraint once, in Oxigraph. pySHACL would run it for each node, in rdflib."""
    store, shapes = ox.Store(), _shapes()
    store.extend(triples)
    for shape, constraint in shapes.subject_objects(SH.sparql):
        classes = [ox.NamedNode(str(target)) for target in shapes.objects(shape, SH.targetClass)]
        rows: Any = store.query(str(shapes.value(constraint, SH.select)), prefixes=PREFIXES)
        for node in [row["this"] for row in rows]:
            if any(ox.Quad(node, ox.NamedNode(RDF.type), target) in store for target in classes):
                yield node.value, str(shapes.value(constraint, SH.message))
