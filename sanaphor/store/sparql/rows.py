"""The answer to a query, in rdflib's terms."""

import pyoxigraph as ox
from rdflib import Graph, Variable
from rdflib.query import Result, ResultRow

from sanaphor.rdf.terms import to_rdflib, with_index_type
from sanaphor.store.sparql.query import Answer


class Row(ResultRow):
    """An rdflib row that pandas and Polars take for a named tuple, so that its columns keep their names."""

    @property
    def _fields(self) -> tuple[str, ...]:
        return tuple(self.labels)


def to_result(answer: Answer) -> Result:
    """Convert the whole answer now: pyoxigraph aborts the process if another thread touches it later."""
    if isinstance(answer, ox.QueryBoolean):
        result = Result("ASK")
        result.askAnswer = bool(answer)
    elif isinstance(answer, ox.QuerySolutions):
        result = Result("SELECT")
        result.vars = names = [Variable(variable.value) for variable in answer.variables]
        result.bindings = [
            {name: to_rdflib(term) for name, term in zip(names, row, strict=True) if term is not None}
            for row in answer
        ]
    else:
        result = Result("CONSTRUCT")
        result.graph = Graph()
        for triple in map(with_index_type, answer):
            result.graph.add(
                (to_rdflib(triple.subject), to_rdflib(triple.predicate), to_rdflib(triple.object))
            )
    return result
