"""Chooses the media type of an answer by the Accept header."""

import re
from collections.abc import Iterable

from fastapi import HTTPException

_QUALITY = re.compile(r";\s*q\s*=\s*([01](?:\.\d*)?|\.\d+)")


def preferred(accept: str, offers: Iterable[str]) -> str | None:
    """Return the offer that the client wants most. A tie goes by the client's order, then by ours."""
    wishes = {}
    for place, wish in enumerate((accept.strip().lower() or "*/*").split(",")):
        quality = _QUALITY.search(wish)
        wishes[wish.partition(";")[0].strip()] = float(quality[1]) if quality else 1.0, -place

    def rank(offer: str) -> tuple[float, int]:
        patterns = (offer, offer.partition("/")[0] + "/*", "*/*")
        return next((wishes[pattern] for pattern in patterns if pattern in wishes), (0.0, 0))

    best = max(offers, key=rank)
    return best if rank(best)[0] else None


def negotiate(accept: str, offers: Iterable[str]) -> str:
    offers = list(offers)
    if (best := preferred(accept, offers)) is None:
        raise HTTPException(406, not_acceptable(offers))
    return best


def not_acceptable(offers: Iterable[str]) -> str:
    return f"the answer comes in no type that Accept names; accept one of {', '.join(offers)}"
