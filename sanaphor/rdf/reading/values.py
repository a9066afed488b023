"""Read the numbers and the fixed choices that a node states, with a clear error for a bad one."""

import math
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from sanaphor.rdf.reading.nodes import Node
from sanaphor.vocabulary import SANA

_Enum = TypeVar("_Enum", bound=StrEnum)


def confidence_of(node: Node) -> float | None:
    return probability(node, node.one("itsrdf:taConfidence") or node.one("nif:confidence"))


def probability(node: Node, stated: str | None) -> float | None:
    if not stated:
        return None
    with suppress(ValueError):
        if math.isfinite(confidence := float(stated)):
            return confidence
    raise ValueError(f"<{node.name}> has the confidence {stated[:40]!r}; make it a number")


def page_number(node: Node) -> int | None:
    stated = node.one("sana:page")
    try:
        return int(stated) if stated else None
    except ValueError:
        raise ValueError(f"<{node.name}> has the page {str(stated)[:40]!r}; make it a whole number") from None


def enum_member(members: type[_Enum], iri: str | None) -> _Enum | None:
    """Return the member that an IRI stands for: `Kind.NAME` for sana:Name."""
    try:
        return members(iri.removeprefix(SANA).lower()) if iri else None
    except ValueError:
        raise ValueError(f"{iri!r} is no {members.__name__}; use one of {', '.join(members)}") from None
