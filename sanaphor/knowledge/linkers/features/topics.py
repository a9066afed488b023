"""Topic vectors for words and entities, learned from the Wikipedia pages that contain them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sanaphor.models import load_model

Vectors = NDArray[np.float32]


def entity_key(iri: str) -> int:
    return int.from_bytes(blake2b(iri.encode(), digest_size=5).digest())


class Topics:
    """A table of topic vectors. Each that it returns has length one, or is all zeros if it is unknown."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as arrays:
            words = arrays["words"].tobytes().decode().split()
            self._word_rows = dict(zip(words, range(len(words)), strict=True))
            self._word_vectors = arrays["word_vectors"]
            self._keys, self._entity_vectors = arrays["entity_keys"], arrays["entity_vectors"]
            self.first_names, self.surnames = (_counts(arrays, part) for part in ("first_names", "surnames"))
            """How many of the KB's people have each folded word as their first name, and as their surname."""

    def has_word(self, word: str) -> bool:
        return word in self._word_rows

    def of_passages(self, passages: Iterable[Set[str]]) -> Vectors:
        """Return a vector for each set of words. Words that are specific to a topic weigh more."""
        return unit(self.sums(passages))

    def sums(self, passages: Iterable[Set[str]]) -> Vectors:
        """Return the sum of the vectors of each set of words, not scaled."""
        row_of, rows, ends = self._word_rows, list[int](), [0]
        for words in passages:
            rows += map(row_of.__getitem__, row_of.keys() & words)
            ends.append(len(rows))
        vectors = self._word_vectors.take(rows, axis=0)
        sums = np.zeros((len(ends) - 1, vectors.shape[1]), np.float32)
        for row, (start, end) in enumerate(pairwise(ends)):
            if start < end:
                sums[row] = vectors[start:end].sum(axis=0, dtype=np.float32)
        return sums

    def of_entities(self, iris: Sequence[str]) -> Vectors:
        keys = np.array([entity_key(iri) for iri in iris], np.int64)
        rows = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return unit((self._entity_vectors[rows] * (self._keys[rows] == keys)[:, None]).astype(np.float32))


def _counts(arrays: Mapping[str, NDArray[Any]], part: str) -> dict[str, int]:
    if part not in arrays:
        return {}
    return dict(
        zip(arrays[part].tobytes().decode().split(" "), arrays[f"{part}_counts"].tolist(), strict=True)
    )


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-9)
    return scaled


@cache
def topics_of_model(folder: Path | None) -> Topics:
    """Read the topics in a model's folder. None stands for the built-in model."""
    return Topics(load_model(folder).topics_file)
