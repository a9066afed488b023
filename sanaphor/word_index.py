"""Find the words that a span of characters covers."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, Self

from sanaphor.document import Document, Span, Token, WordSpan

_BEGIN, _END = attrgetter("begin"), attrgetter("end")


def token_range(document: Document, span: Span) -> range:
    """Return the indexes of the tokens that overlap a span. For many spans, a `WordIndex` is faster."""
    tokens = document.tokens
    return range(bisect_right(tokens, span[0], key=_END), bisect_left(tokens, span[1], key=_BEGIN))


class WordIndex(NamedTuple):
    """The offsets at which the words of a text begin and end, in order."""

    begins: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of_tokens(cls, tokens: Sequence[Token]) -> Self:
        return cls([token.begin for token in tokens], [token.end for token in tokens])

    def touched(self, span: Span) -> range:
        """Return the indexes of the words that the span overlaps. There are none if it covers only spaces."""
        return range(bisect_right(self.ends, span[0]), bisect_left(self.begins, span[1]))

    def first_and_last(self, span: Span) -> WordSpan:
        """Return the first and the last word that the span overlaps, or else the nearest word after it."""
        words = self.touched(span)
        first = min(words.start, len(self.ends) - 1)
        return first, max(first, words.stop - 1)
