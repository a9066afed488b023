"""Turn words into the windows of word pieces that the encoder reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

SHAPES = 10
"""Five letter cases, each with and without an unpunctuated break before the word."""

_WORD_PIECES = 10
_PLAIN_MARKS = str.maketrans("‘’“”„–—‐‑", '\'\'"""----')
_CLINGS_TO_LAST_WORD = re.compile(r"[.,;:!?)\]%'-]+|'(?:s|re|ve|ll|d|m)|n't")
_ENDS_SENTENCE = frozenset(".!?…\"”'’)")


@dataclass(frozen=True, slots=True)
class Window:
    start: int
    stop: int
    """The window holds the words from `start` up to `stop`."""
    pieces: Ints
    shapes: Ints
    first_pieces: Ints
    last_pieces: Ints


class Windower:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._open, self._close = self._tokenizer.encode("").ids
        # RoBERTa's pieces include the space before a word, and BERT's do not.
        self._reads_spaces = self._tokenizer.encode(" a").ids != self._tokenizer.encode("a").ids
        self._pieces = lru_cache(maxsize=8192)(self._split)

    def windows(self, words: Sequence[str], breaks: Flags, cuts: Flags, size: int) -> Iterator[Window]:
        """Yield windows of up to `size` word pieces that cover the words once.

        `breaks` marks the words known to start a paragraph or a sentence, and `cuts` those where a window
        may start. The encoder sees a break only where no punctuation shows it, so that wrapping the
        lines of a text in another way does not change its result. After a letter or a digit it sees a
        full stop, or it would read a name that ends a heading and the next name as one.
        """
        pieces = [self._pieces(word[:100]) for word in words]
        shapes = np.fromiter(map(_letter_case, words), np.int64, len(words))
        unpunctuated = [
            i + 1 for i in np.flatnonzero(breaks[1:]).tolist() if words[i][-1:] not in _ENDS_SENTENCE
        ]
        needs_stop = np.zeros(len(words), bool)
        for index in unpunctuated:
            if words[index - 1][-1:].isalnum():
                pieces[index - 1], needs_stop[index - 1] = [*pieces[index - 1], *self._pieces(".")], True
            else:
                shapes[index] += SHAPES // 2
        lengths = np.fromiter(map(len, pieces), np.int64, len(words))
        cuts = cuts.copy()
        cuts[unpunctuated] = True
        offsets = np.concatenate(([0], np.cumsum(lengths)))
        start = 0
        while start < len(words):
            stop = int(np.searchsorted(offsets, offsets[start] + size - 2, side="right")) - 1
            if stop < len(words) and (choices := np.flatnonzero(cuts[start + 1 : stop + 1])).size:
                stop = start + 1 + int(choices[-1])
            positions = offsets[start : stop + 1] - offsets[start] + 1
            last_pieces, has_stop = positions[1:] - 1, needs_stop[start:stop]
            piece_shapes = np.pad(np.repeat(shapes[start:stop], lengths[start:stop]), 1)
            piece_shapes[last_pieces[has_stop]] = _letter_case(".")
            yield Window(
                start,
                stop,
                pieces=np.array(
                    [self._open, *chain.from_iterable(pieces[start:stop]), self._close], np.int64
                ),
                shapes=piece_shapes,
                first_pieces=positions[:-1],
                last_pieces=last_pieces - has_stop,
            )
            start = stop

    def _split(self, word: str) -> list[int]:
        word = word.translate(_PLAIN_MARKS)
        if self._reads_spaces and not _CLINGS_TO_LAST_WORD.fullmatch(word):
            word = f" {word}"
        pieces: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        if len(pieces) > _WORD_PIECES:
            return [*pieces[: _WORD_PIECES - 1], pieces[-1]]
        return pieces or self._split("[UNK]")


def _letter_case(word: str) -> int:
    """The default encoder is uncased, so the case reaches it apart."""
    if word.islower():
        return 1
    if word.isupper() and len(word) > 1:
        return 2
    if word[:1].isupper():
        return 3
    return 0 if word == word.lower() else 4
