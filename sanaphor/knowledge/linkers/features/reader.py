"""The linker's reader: linear models of the encoder's vectors at a name, and of a person's roles."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec
import numpy as np

from sanaphor.document import Document
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.topics import Vectors, unit
from sanaphor.word_index import token_range

_WORDS_AROUND = 20


class Reader(msgspec.Struct, dict=True):
    network: str
    """The version of the network whose vectors it was trained on. With another, it reads roles only."""
    notability: list[float]
    """Weights on a name's clues, then an offset: the log odds that a person is the KB's."""
    topic: list[list[int]]
    """A matrix from the vector of a name to the topic of its entity."""
    roles: dict[str, float]
    """What each role noun, and each class above one, adds to those log odds."""

    @cached_property
    def _arrays(self) -> tuple[Vectors, Vectors]:
        return np.array(self.notability, np.float32), np.array(self.topic, np.float32)

    def notabilities(self, clues: Vectors) -> Vectors:
        weights = self._arrays[0]
        return bounded(clues @ weights[:-1] + weights[-1])

    def topics(self, clues: Vectors) -> Vectors:
        matrix = self._arrays[1]
        return unit(clues[:, : len(matrix) - 1] @ matrix[:-1] + matrix[-1])

    def notability_of_roles(self, terms: Iterable[str]) -> float:
        return float(bounded(np.float32(sum(self.roles.get(term, 0.0) for term in sorted(terms)))))


def bounded(log_odds: Vectors | np.float32) -> Vectors:
    """Scale log odds to the range of the other features. No single clue may rule a famous name in or out."""
    scaled: Vectors = np.clip(np.asarray(log_odds) / 2, -3, 1.5)
    return scaled


def encoder_clues(document: Document, names: Sequence[Name]) -> Vectors | None:
    """Return a row for each name: the mean vector of its first use, then that of the words around it."""
    if (vectors := document.word_vectors) is None or len(vectors) != len(document.tokens):
        return None
    begins, rows = [sentence.begin for sentence in document.sentences], []
    for name in names:
        first = name.mentions[0]
        own, sentence = token_range(document, first.name or first.span), bisect_right(begins, first.begin) - 1
        around = token_range(document, (begins[sentence], document.sentences[sentence].end))
        start, stop = max(around.start, own.start - _WORDS_AROUND), min(around.stop, own.stop + _WORDS_AROUND)
        inside = vectors[own.start : own.stop].sum(axis=0, dtype=np.float32)
        whole = vectors[min(start, own.start) : max(stop, own.stop)].sum(axis=0, dtype=np.float32)
        rows.append((inside, whole - inside))
    return unit(np.array(rows)).reshape(len(names), -1)
