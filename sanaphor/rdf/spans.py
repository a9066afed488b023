"""What every reader does about the spans that a file states."""

from collections.abc import Callable

from sanaphor.document import Span

OnBadSpan = Callable[[str], None]

_MOST_LAYERS = 50
_FREE_CHARACTERS = 100_000
_LONGEST_QUOTE = 80


class Coverage:
    """Each span gets a copy of its text, so a small file with many long spans could fill any memory."""

    def __init__(self, text: str) -> None:
        self._left = _FREE_CHARACTERS + _MOST_LAYERS * len(text)

    def add(self, span: Span) -> None:
        self._left -= max(span[1] - span[0], 0)
        if self._left < 0:
            raise ValueError(f"its spans cover the text more than {_MOST_LAYERS} times over; mend their ends")


def report(problem: str, on_bad_span: OnBadSpan | None) -> None:
    """Tell `on_bad_span` of a span that must be left out, or raise ValueError if there is no one to tell."""
    if on_bad_span is None:
        raise ValueError(f"{problem}; correct or remove it") from None
    on_bad_span(problem)


def mismatch(stated: str, place: str, found: str) -> str:
    return f"says {stated[:_LONGEST_QUOTE]!r}, but the text at {place} is {found[:_LONGEST_QUOTE]!r}"
