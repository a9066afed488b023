"""Runs a user's SPARQL on the union of all graphs. A query can neither write nor reach the network."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import pyoxigraph as ox

from sanaphor.rdf.sparql import with_keyword_misspelled
from sanaphor.rdf.terms import to_oxigraph
from sanaphor.vocabulary import PREFIXES

Answer = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

_SERVICE_CLAUSE = re.compile(r"(?<![\w?$:/#])service\s*(silent\b|[<?$]|[\w-]*:)", re.IGNORECASE)
_UPDATE = re.compile(
    r"(^|[>;]\s)\s*(insert|delete|load|clear|drop|create|with|copy|move|add)\b", re.IGNORECASE | re.MULTILINE
)
_BRACKET = re.compile(r"[{}()\[\]]")
# The parser recurses, and a stack overflow would kill the process.
_DEEPEST = 200
_PLACE = re.compile(r"error at (\d+):(\d+)")
_IRI_STRING_OR_COMMENT = re.compile(r"""<[^\s<>]*>|"[^"\n]*"|'[^'\n]*'|#.*""")
_PREFIXED_NAME = re.compile(r"(?i)(?<![\w:.?$-])(PREFIX\s+)?([a-z][\w-]*|):([\w.-]*)")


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
        raise ValueError(_explanation(error, sparql, known))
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


def _explanation(error: SyntaxError, sparql: str, prefixes: Mapping[str, str]) -> str:
    """Explain a syntax error in one line. The parser's own message lists every token that it expected."""
    if _SERVICE_CLAUSE.search(sparql):
        return "the query uses SERVICE, but queries never leave the store; remove that clause"
    if _UPDATE.search(sparql):
        return "queries are read-only; use SELECT, ASK, CONSTRUCT or DESCRIBE"
    if not (place := _PLACE.search(str(error))):
        return f"the query is not valid SPARQL: {error}"
    line, column = int(place[1]), int(place[2])
    before = sparql.split("\n")[line - 1][: column - 1]
    problem = f"the query is not valid SPARQL near line {line}, column {column} ({before[-40:]!r})"
    declared = set(prefixes)
    for is_declaration, prefix, name in _PREFIXED_NAME.findall(_IRI_STRING_OR_COMMENT.sub(" ", sparql)):
        if is_declaration:
            declared.add(prefix)
        elif prefix not in declared:
            return f"{problem}; declare the prefix with PREFIX {prefix}: <...>"
        elif name.rstrip(".").count(".") > 1:
            return f"{problem}; write {prefix}:{name} as a full IRI, since it has several dots"
    if "variable that is unbound" in str(error):
        return f"{problem}; put each selected variable in GROUP BY or in an aggregate"
    return f"{problem}; check the brackets, quotes and keywords up to there"
