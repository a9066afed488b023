"""Add a newly learned layer to the one that a store has, so that nothing known is lost or contradicted."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import DefaultGraph, NamedNode, Quad, Store

from sanaphor.ingest import terms
from sanaphor.ingest.learn.layer import NAME_NODES


def additions(store: Store, layer: Iterable[Quad], name: str) -> Iterator[Quad]:
    """Yield new entities whole, and of known ones only aliases and counts that are higher.

    `name` sets this layer's link texts apart from earlier ones, whose counts may be of the same links.
    """

    def values(subject: Any, predicate: NamedNode) -> list[Any]:
        return [quad.object for quad in store.quads_for_pattern(subject, predicate, None, DefaultGraph())]

    def counted(text: Any, entity: Any) -> Iterator[int]:
        for quad in store.quads_for_pattern(None, terms.NAME, text, DefaultGraph()):
            if entity in values(quad.subject, terms.REFERS_TO):
                yield from (int(count.value) for count in values(quad.subject, terms.COUNT))

    has_copies = terms.LEARNED_IS_KEPT in store
    quads: Any = iter(layer)
    subject: Any = None
    is_known = False
    for quad in quads:
        if quad.predicate == terms.NAME:
            parts = quad, next(quads), next(quads)
            if int(parts[2].object.value) > max(counted(quad.object, parts[1].object), default=0):
                node = NamedNode(f"{NAME_NODES}{name}:{quad.subject.value.removeprefix(NAME_NODES)}")
                yield from (Quad(node, part.predicate, part.object) for part in parts)
            continue
        if quad.subject != subject:
            subject, is_known = quad.subject, bool(values(quad.subject, terms.LABEL))
        value = quad.object
        if quad.predicate == terms.LINK_COUNT:
            earlier = values(subject, terms.LINK_COUNT)
            if any(int(count.value) >= int(value.value) for count in earlier):
                continue
            for count in earlier:
                store.remove(Quad(subject, terms.LINK_COUNT, count))
        elif is_known and quad.predicate != terms.ALIAS:
            continue
        elif quad.predicate == terms.CANONICAL:
            value = min(values(value, terms.CANONICAL), default=value)
        yield Quad(subject, quad.predicate, value)
        if has_copies and quad.predicate in terms.KEPT_AS:
            yield Quad(subject, terms.KEPT_AS[quad.predicate], value)
