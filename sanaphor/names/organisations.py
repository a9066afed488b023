"""What the name or the description of an organisation says of its kind."""

from enum import StrEnum

LEGAL_FORMS = frozenset(
    "ltd limited inc incorporated plc llc llp corp corporation co company gmbh ag".split()
)

_BUSINESSES = LEGAL_FORMS - {"corporation"} | frozenset("firm retailer manufacturer airline insurer".split())
_PUBLIC_BODIES = frozenset(
    "council government ministry parliament senate legislature court police university army navy".split()
)


class Sector(StrEnum):
    BUSINESS = "business"
    PUBLIC = "public body"


def sector_of(word: str) -> Sector | None:
    """Return what a name that ends in this folded word stands for, or a description with it as its noun."""
    return Sector.BUSINESS if word in _BUSINESSES else Sector.PUBLIC if word in _PUBLIC_BODIES else None
