"""Topic vectors for words and entities, learned from the Wikipedia pages that contain them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from hashlib import blake2b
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
            self._word_rows = {word: row for row, word in enumerate(words)}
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
        row_of, vectors = self._word_rows, self._word_vectors
        rows = ([row_of[word] for word in words if word in row_of] for words in passages)
        return np.array([vectors.take(r, axis=0).astype(np.float32).sum(axis=0) for r in rows])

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
    return Topics(load_model(folder).folder / "linker" / "topics.npz")
