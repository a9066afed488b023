"""A text to train on, with what its corpus labels and no more."""

from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from torch import Tensor

from sanaphor.analysis.builtin.segments import Segments, segment
from sanaphor.analysis.speech.structure import with_speech
from sanaphor.document import Document, WordSpan
from training.model.description import POS, RELATIONS, TAGS

ARGUMENTS = frozenset(("nsubj", "nsubj:pass", "obj", "iobj", "obl", "nmod", "nmod:poss", "vocative"))
"""The relations of a phrase that refers to something, as against a predicate, a title or an apposition."""


class Coverage(Enum):
    """What a corpus's clusters say of the spans that they leave out."""

    ALL = auto()
    """Such a span corefers with nothing."""
    CLOSED = auto()
    """Such a span belongs to no labelled cluster, but may corefer with others."""
    PARTIAL = auto()
    """Nothing."""
    LOOSE = auto()
    """Nothing, and the corpus also joins predicates, appositions and related things, which we keep apart."""


@dataclass
class Example:
    segments: Segments
    has_sentences: bool = True
    syntax: np.ndarray | None = None
    """Rows of parts of speech, tags, relations and governors."""
    mentions: set[WordSpan] | None = None
    """Every mention, singletons too."""
    names: set[WordSpan] | None = None
    """Every proper name and date."""
    categories: dict[WordSpan, tuple[int, ...]] = field(default_factory=dict)
    """The categories that a span may have."""
    clusters: dict[WordSpan, int] = field(default_factory=dict)
    coverage: Coverage = Coverage.PARTIAL
    anaphors: set[WordSpan] | None = None
    """The spans whose antecedents are labelled, where that is not all of `clusters`."""
    teacher_vectors: Tensor | None = None
    """One for each word of a text that the teacher has read."""
    weight: float = 1.0
    """Of its labelled antecedents, against those of the teacher."""

    def excerpt(self, start: int, stop: int) -> "Example":
        """Return the words from `start` up to `stop`, with their clusters and no other labels."""
        cut = {name: getattr(self.segments, name)[start:stop].copy() for name in Segments.__slots__}
        cut["sentence_starts"][0] = True
        clusters = {
            (a - start, b - start): n for (a, b), n in self.clusters.items() if start <= a <= b < stop
        }
        return Example(Segments(**cut), has_sentences=False, clusters=clusters, coverage=self.coverage)


def segments_of(document: Document) -> Segments:
    return segment(with_speech(document))


def word_clusters(document: Document) -> dict[WordSpan, int]:
    segments = segment(document)
    return {
        segments.words_of(mention.span): number
        for number, cluster in enumerate(document.clusters)
        for mention in cluster.mentions
    }


def syntax_labels(document: Document) -> np.ndarray:
    def index(labels: tuple[str, ...], label: str) -> int:
        return next((labels.index(form) for form in (label, label.partition(":")[0]) if form in labels), 0)

    rows = [
        (index(POS, t.pos), index(TAGS, t.tag), index(RELATIONS, t.relation), t.head) for t in document.tokens
    ]
    return np.array(rows).T
