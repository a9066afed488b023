"""Find the words that a span of characters covers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from sanaphor.document import Span, Token, WordSpan


@dataclass(frozen=True, slots=True)
class WordIndex:
    """The offsets at which the words of a text begin and end, in order."""

    begins: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of_tokens(cls, tokens: Iterable[Token]) -> Self:
        spans = [(token.begin, token.end) for token in tokens]
        return cls([begin for begin, _ in spans], [end for _, end in spans])

    def touched(self, span: Span) -> range:
        """Return the indexes of the words that the span overlaps. There are none if it covers only spaces."""
        return range(bisect_right(self.ends, span[0]), bisect_left(self.begins, span[1]))

    def first_and_last(self, span: Span) -> WordSpan:
        """Return the first and the last word that the span overlaps, or else the nearest word after it."""
        words = self.touched(span)
        first = min(words.start, len(self.ends) - 1)
        return first, max(first, words.stop - 1)
