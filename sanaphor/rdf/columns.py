"""A table's other columns as properties of a document: "author" is `sana:column_author`."""

import json
import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote

import pyoxigraph as ox

from sanaphor.rdf.terms import quoted
from sanaphor.vocabulary import PREFIXES, SANA

COLUMN = str(SANA.column_)
_NEEDS_ESCAPE = re.compile(r"\W", re.ASCII)
_JSON = PREFIXES["rdf"] + "JSON"
_XSD = PREFIXES["xsd"]
_NOT_FINITE = {"nan": "NaN", "inf": "INF", "-inf": "-INF"}
_VALUE_OF: dict[str, Callable[[str], object]] = {
    _JSON: json.loads,
    _XSD + "double": float,
    _XSD + "integer": int,
    _XSD + "boolean": {"true": True, "1": True, "false": False, "0": False}.__getitem__,
}


def statements(columns: Mapping[str, object]) -> list[str]:
    """Return each column as a predicate and an object in Turtle, in the order of their names."""
    return [f"sana:column_{_escaped(name)} {_literal(columns[name])}" for name in sorted(columns)]


def _escaped(name: str) -> str:
    # RDF/XML allows no "%" in the name of a property, so "-" stands for it: "first-20name".
    return _NEEDS_ESCAPE.sub(lambda found: "-" + found[0].encode().hex("-").upper(), name)


def _literal(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, float):
        return f'"{_NOT_FINITE.get(repr(float(value)), float(value))}"^^xsd:double'
    # Turtle spells whole numbers and booleans as JSON does.
    spelled = json.dumps(value, ensure_ascii=False, default=str)
    return spelled if isinstance(value, int) else f"{quoted(spelled)}^^<{_JSON}>"


def column(predicate: str, literal: ox.Literal) -> tuple[str, object]:
    """Return the name and the value of the column that a triple states."""
    name, datatype = unquote(predicate.removeprefix(COLUMN).replace("-", "%")), literal.datatype.value
    try:
        return name, _VALUE_OF.get(datatype, str)(literal.value)
    except (ValueError, KeyError, RecursionError):
        raise ValueError(
            f"the column {name!r} holds {literal.value[:40]!r}, which is no <{datatype}>"
        ) from None
