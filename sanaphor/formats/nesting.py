"""Limits how deeply a file may nest. Parsers recurse, and a stack overflow in Rust kills the process."""

import json
import re
from itertools import accumulate
from typing import Any

_DEEPEST = 64
_MOST_PREFIX_TERMS = 256
_JSON_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_NO_BRACKET = re.compile(rf'(?:{_JSON_STRING}|[^"\n\[\]{{}}]++)++')
_TURTLE_STRINGS = "|".join(rf"{q * 3}(?:[^{q}\\]++|\\.|{q}(?!{q * 2}))*+(?:{q * 3})?" for q in "\"'")
_TURTLE_TOKEN = re.compile(
    rf"""(<<|>>)|<[^<>]*+>|#[^\r\n]*+|\\.|{_TURTLE_STRINGS}|{_JSON_STRING}|'(?:[^'\\]++|\\.)*+'?"""
)


def check_json(text: str) -> None:
    line, depth = 1, 0
    for mark in _NO_BRACKET.sub("", text):
        if mark == "\n":
            line += 1
        elif (depth := depth + (1 if mark in "[{" else -1)) > _DEEPEST:
            raise ValueError(f"line {line}: its values are nested more than {_DEEPEST} deep; flatten them")


def check_turtle(text: str) -> None:
    """Limit triples within triples. Lists and blank nodes need no limit, since they cause no recursion."""
    if text.count("<<") > _DEEPEST:
        steps = (1 if bracket == "<<" else -1 for bracket in _TURTLE_TOKEN.findall(text) if bracket)
        if max(accumulate(steps), default=0) > _DEEPEST:
            raise ValueError(f"its triples are nested more than {_DEEPEST} deep; flatten them")


def check_json_ld(text: str) -> None:
    """Limit the nesting, and also the chains of context terms that are defined by other terms."""
    check_json(text)
    try:
        json.loads(text, object_hook=_check_context, parse_int=str)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON-LD: {error}") from None


def _check_context(node: dict[str, Any]) -> dict[str, Any]:
    contexts = node.get("@context")
    for context in contexts if isinstance(contexts, list) else [contexts]:
        if isinstance(context, dict):
            definitions = (d.values() if isinstance(d, dict) else [d] for d in context.values())
            iris = (iri for parts in definitions for iri in parts if isinstance(iri, str))
            if len(context.keys() & {iri.partition(":")[0] for iri in iris}) > _MOST_PREFIX_TERMS:
                raise ValueError(
                    f"its @context builds terms on more than {_MOST_PREFIX_TERMS} others; expand it"
                )
    return node
