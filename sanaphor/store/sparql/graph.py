"""The whole store as a read-only rdflib graph."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from oxrdflib import OxigraphStore
from rdflib import XSD, Graph, Literal
from rdflib.query import Result

from sanaphor.store.sparql.query import run_query
from sanaphor.store.sparql.rows import to_result
from sanaphor.store.store import Store
from sanaphor.vocabulary import PREFIXES


def read_only_graph(store: Store) -> Graph:
    """Return the union of the KB and the documents. It stops working when the store is closed."""
    graph = Graph(_ReadOnlyUnion(store), bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph


class _ReadOnlyUnion(OxigraphStore):
    def __init__(self, store: Store) -> None:
        super().__init__(store=store.database)
        self._source = store

    def triples(self, triple_pattern: Any, context: Graph | None = None) -> Iterator[Any]:
        _ = self._source.database  # oxrdflib would take the error of a closed store for "no match".
        for (subject, predicate, value), graphs in super().triples(triple_pattern, None):
            # oxrdflib types a plain string as xsd:string, and rdflib holds the two unequal.
            plain = isinstance(value, Literal) and value.datatype == XSD.string
            yield (subject, predicate, Literal(str(value)) if plain else value), graphs

    def __len__(self, context: Graph | None = None) -> int:
        return len(self._source.database)

    def query(
        self,
        query: Any,
        initNs: Mapping[str, Any],
        initBindings: Mapping[str, Any],
        queryGraph: str,
        **_: Any,
    ) -> Result:
        # NotImplementedError would hand the query to rdflib's engine, which follows FROM and SERVICE.
        if not isinstance(query, str):
            raise TypeError("prepared queries cannot run on this graph; pass the query as text")
        prefixes = PREFIXES | {prefix: str(namespace) for prefix, namespace in initNs.items()}
        return to_result(run_query(self._source.database, query, bindings=initBindings, prefixes=prefixes))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise PermissionError(
            "this graph is read-only; change the store with Sanaphor.add and Sanaphor.remove"
        )

    add = addN = remove = update = add_graph = remove_graph = destroy = _refuse
