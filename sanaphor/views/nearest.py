"""Finds what a mistyped name may have meant, for an error message."""

from collections.abc import Iterable

_LEAST_LIKENESS = 85


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that is most like the typed one, or None if none is close.

    Paths are close if their last parts are.

    >>> nearest("Orla Penhall", ["Tom Penhale", "Orla Penhale"])
    'Orla Penhale'
    >>> nearest("examples/harbour/1.txt", ["harbour/1.txt", "harbour/2.txt", "other/1.txt"])
    'harbour/1.txt'
    """
    from rapidfuzz import fuzz, process

    def last_part(name: str) -> str:
        return name.replace("\\", "/").rpartition("/")[2].casefold()

    close = process.extract(
        typed, list(names), scorer=fuzz.ratio, processor=last_part, score_cutoff=_LEAST_LIKENESS, limit=None
    )
    return max(close, key=lambda found: (found[1], fuzz.ratio(typed, found[0])))[0] if close else None
