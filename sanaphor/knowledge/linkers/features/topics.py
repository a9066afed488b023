"""What words and entities are about: short vectors, learned from the Wikipedia pages that hold them."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sanaphor.models import LINKER_MODEL

Vectors = NDArray[np.float32]

_WORD = re.compile(r"\w+")
_WORDS_ALONE = bytes(code if _WORD.match(chr(code)) else ord(" ") for code in range(256)).lower()


def lower_words(text: str) -> list[str]:
    if text.isascii():
        # The same words as the pattern's, in a third of the time.
        return text.encode().translate(_WORDS_ALONE).decode().split()
    return _WORD.findall(text.lower())


def entity_key(iri: str) -> int:
    return int.from_bytes(blake2b(iri.encode(), digest_size=5).digest())


class Topics:
    """The dot product of two of its vectors is their cosine; what it does not know has a vector of zeros."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as arrays:
            self._word_rows = {
                word: row for row, word in enumerate(arrays["words"].tobytes().decode().split())
            }
            self._word_vectors = arrays["word_vectors"]
            self._keys, self._entity_vectors = arrays["entity_keys"], arrays["entity_vectors"]

    def has_word(self, word: str) -> bool:
        return word in self._word_rows

    def of_passages(self, passages: Iterable[Set[str]]) -> Vectors:
        """A vector for each set of words. Telling words weigh more."""
        row_of, vectors = self._word_rows, self._word_vectors
        rows = ([row_of[word] for word in words if word in row_of] for words in passages)
        return unit(np.array([vectors.take(r, axis=0).astype(np.float32).sum(axis=0) for r in rows]))

    def of_entities(self, iris: Sequence[str]) -> Vectors:
        keys = np.array([entity_key(iri) for iri in iris], np.int64)
        rows = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return unit((self._entity_vectors[rows] * (self._keys[rows] == keys)[:, None]).astype(np.float32))


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-9)
    return scaled


@cache
def shipped_topics() -> Topics:
    return Topics(LINKER_MODEL / "topics.npz")
