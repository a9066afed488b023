"""Runs a user's SPARQL on the union of all graphs. A query can neither write nor reach the network."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import pyoxigraph as ox

from sanaphor.rdf.sparql import with_keyword_misspelled
from sanaphor.rdf.terms import to_oxigraph
from sanaphor.store.sparql.syntax_errors import explained
from sanaphor.vocabulary import PREFIXES

Answer = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_BRACKET = re.compile(r"[{}()\[\]]")
# The parser recurses, and a stack overflow would kill the process.
_DEEPEST = 200


def run_query(
    database: ox.Store,
    sparql: str,
    *,
    bindings: Mapping[str, object] | None = None,
    prefixes: Mapping[str, str] = PREFIXES,
) -> Answer:
    """Run a SELECT, ASK, CONSTRUCT or DESCRIBE. Raises ValueError for anything else, and for SERVICE."""
    sparql = sparql.removeprefix("\ufeff")
    known = dict(prefixes)
    if max(accumulate(1 if b in "{([" else -1 for b in _BRACKET.findall(sparql)), default=0) > _DEEPEST:
        raise ValueError(f"the query nests more than {_DEEPEST} brackets; write it flatter")
    if error := _syntax_error(with_keyword_misspelled(sparql, "service"), known):
        raise ValueError(explained(error, sparql, known))
    names_graphs = _syntax_error(with_keyword_misspelled(sparql, "from"), known) is not None
    substitutions: dict[ox.Variable, Any] = {
        ox.Variable(str(name)): to_oxigraph(value) for name, value in (bindings or {}).items()
    }
    try:
        return database.query(
            sparql, prefixes=known, use_default_graph_as_union=not names_graphs, substitutions=substitutions
        )
    except (RuntimeError, SyntaxError) as error:
        raise ValueError(f"the query cannot be run: {error}") from None


def _syntax_error(sparql: str, prefixes: dict[str, str]) -> SyntaxError | None:
    try:
        ox.Store().query(sparql, prefixes=prefixes)
    except SyntaxError as error:
        return error
    except RuntimeError:
        pass  # The query parsed. The real run reports what else is wrong with it.
    return None
