"""Tells a hyphen that only breaks a word at the end of a line from one that belongs to the word."""

import json
import re
from collections.abc import Iterable
from functools import cache

from sanaphor.models import BUILTIN_MODEL

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+(?=-$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_CHAIN = re.compile(r"[-/@]")
_PREFIXES = frozenset("all cross half ill non self well".split())
_SHORT_PREFIXES = ("ex", "so")
# These are words too, but far more often the end of a longer one.
_ENDINGS = frozenset("able age ance ant ate ent ers ing ion ions ive less ment ness ship tion".split())
_SHORTEST_PART = 3


class Hyphens:
    """Judges by how the document spells the word elsewhere, and else by a list of English words."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = {word for line in lines for word in _WORD.findall(line.lower())}

    def only_breaks(self, line: str, following: str) -> bool:
        """Whether the hyphen that ends `line` goes when the next line is joined to it."""
        last, first = _LAST_WORD.search(line), _FIRST_WORD.match(following)
        if not (last and first):
            return False
        head, tail = last[0].lower(), first[0].lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words or {head + tail, (head + tail).removesuffix("s")} & _english_words():
            return True
        # An address, or a chain such as "state-of-the-art", is broken only at its own hyphens.
        is_chain = _CHAIN.search(line.rpartition(" ")[2][:-1]) or following.startswith("-", first.end())
        if first[0][0].isupper() or head in _PREFIXES or len(head) == 1 or is_chain:
            return False
        parts = (tail,) if head in _SHORT_PREFIXES else (head, tail)
        is_compound = all(len(part) >= _SHORTEST_PART and part in _english_words() for part in parts)
        return not is_compound or tail in _ENDINGS or (last[0].istitle() and len(head) < 5)


@cache
def _english_words() -> frozenset[str]:
    """Return the words that the built-in model's tokenizer knows whole: some 20,000 common ones."""
    pieces = json.loads((BUILTIN_MODEL / "tokenizer.json").read_bytes())["model"]["vocab"]
    return frozenset(piece for piece in pieces if piece.isalpha())
