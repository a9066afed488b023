"""Checks and error messages for the spans in a file, shared by the readers of all formats."""

from collections.abc import Callable

from sanaphor.document import Span

OnBadSpan = Callable[[str], None]

_MOST_LAYERS = 50
_FREE_CHARACTERS = 100_000
_LONGEST_QUOTE = 80


class Coverage:
    """A limit on the total length of a file's spans. Each copies its text, so many could fill the memory."""

    def __init__(self, text: str) -> None:
        self._left = _FREE_CHARACTERS + _MOST_LAYERS * len(text)

    def add(self, span: Span) -> None:
        self._left -= max(span[1] - span[0], 0)
        if self._left < 0:
            raise ValueError(f"its spans cover the text more than {_MOST_LAYERS} times over; mend their ends")


def report(problem: str, on_bad_span: OnBadSpan | None) -> None:
    """Pass the problem with a span to `on_bad_span`, or raise it as a ValueError if that is None."""
    if on_bad_span is None:
        raise ValueError(f"{problem}; correct or remove it") from None
    on_bad_span(problem)


def mismatch(stated: str, place: str, found: str) -> str:
    return f"says {stated[:_LONGEST_QUOTE]!r}, but the text at {place} is {found[:_LONGEST_QUOTE]!r}"
