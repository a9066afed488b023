"""What a network finds in a stretch of an example, decoded as the product does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sanaphor.analysis.builtin.pairs import Pairs, Passage
from sanaphor.analysis.builtin.spans import best_governors, best_spans, head_words
from sanaphor.analysis.builtin.windows import Window
from sanaphor.document import WordSpan
from training.model.description import DESCRIPTION, LONGEST_SPAN
from training.model.example import Example
from training.model.network import Network, WordScores, fast_precision


@dataclass
class Sample:
    """Consecutive windows of one example."""

    example: Example
    windows: list[Window]

    @property
    def words(self) -> slice:
        return slice(self.windows[0].start, self.windows[-1].stop)


@dataclass
class Scored:
    """A network's vector for each word of a sample, and its scores for each window."""

    network: Network
    vectors: Tensor
    windows: list[WordScores]


def scored(network: Network, samples: Sequence[Sample], vectors: Tensor | None = None) -> Iterator[Scored]:
    """Run the heads on all the samples at once, and the encoder too unless its vectors are given."""
    windows = [window for sample in samples for window in sample.windows]
    with fast_precision():
        vectors = network.encoder(windows) if vectors is None else vectors
        projected = network.words.project(vectors)
    scores = map(network.words.score, projected.split([window.stop - window.start for window in windows]))
    parts = vectors.split([sample.words.stop - sample.words.start for sample in samples])
    for sample, part in zip(samples, parts, strict=True):
        yield Scored(network, part, list(islice(scores, len(sample.windows))))


class Reading:
    """The spans of a sample, and the pairs that they form. Words count from the sample's start."""

    def __init__(self, sample: Sample, scores: Sequence[WordScores]) -> None:
        self._words, segments = sample.words, sample.example.segments
        sentence_of = segments.sentence_starts[sample.words].cumsum()
        columns = defaultdict(list)
        self._in_windows = []
        for number, (window, score) in enumerate(zip(sample.windows, scores, strict=True)):
            offset = window.start - sample.words.start
            sentences = sentence_of[offset : window.stop - sample.words.start]
            firsts, lasts = best_spans(
                score.mentions.detach().numpy(), sentences, DESCRIPTION, "mention_score"
            )
            self._in_windows.append((firsts, lasts))
            columns["firsts"].append(firsts + offset)
            columns["lasts"].append(lasts + offset)
            columns["governors"].append(best_governors(score.governors.detach().numpy(), sentences) + offset)
            columns["pos"].append(score.pos.argmax(dim=1).numpy())
            columns["windows"].append(np.full(len(sentences), number))
        self.firsts, self.lasts, self._governors, self._pos, window_of = map(np.concatenate, columns.values())
        self._scores = scores
        self.heads = head_words(self.firsts, self.lasts, self._governors, self._pos)
        words, speakers = segments.words[sample.words], segments.speaker_of[sample.words]
        if self.has_pairs:
            pairs = Pairs(
                Passage(
                    words, self._pos, sentence_of, window_of, speakers, segments.quotation_of[sample.words]
                ),
                *self._span_words,
                DESCRIPTION,
            )
            self.antecedents = pairs.antecedents(0, len(self.heads))
            self._features = pairs.features(0, self.antecedents)

    @property
    def has_pairs(self) -> bool:
        return len(self.heads) > 1

    @property
    def spans(self) -> list[WordSpan]:
        """In the example's own count of words."""
        start = self._words.start
        return list(zip((self.firsts + start).tolist(), (self.lasts + start).tolist(), strict=True))

    @property
    def _span_words(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.firsts, self.lasts, self.heads

    def heads_of(self, spans: Sequence[WordSpan]) -> dict[WordSpan, int]:
        inside = [span for span in spans if self._words.start <= span[0] <= span[1] < self._words.stop]
        firsts, lasts = np.array(inside, np.int64).reshape(-1, 2).T - self._words.start
        return dict(zip(inside, head_words(firsts, lasts, self._governors, self._pos).tolist(), strict=True))

    def labels_of_heads(self, name: str, labels: Sequence[str]) -> list[str]:
        """Return the likeliest label of each span's head word, from the scores that are called `name`."""
        best = torch.cat([getattr(window, name) for window in self._scores]).argmax(dim=1)
        return [labels[index] for index in best[self.heads].tolist()]

    def likelihoods(self, scores: Scored) -> Tensor:
        return torch.cat(
            [s.mentions[spans] for s, spans in zip(scores.windows, self._in_windows, strict=True)]
        )

    def antecedent_scores(self, scores: Scored, likelihoods: Tensor, rows: np.ndarray) -> Tensor:
        """For the spans in `rows`: a first column of 0 for no antecedent, then one for each antecedent."""
        with fast_precision():
            pair_scores = scores.network.antecedents(
                functional.embedding(torch.from_numpy(np.stack(self._span_words, 1)), scores.vectors).flatten(
                    1
                ),
                torch.from_numpy(self.lasts - self.firsts),
                likelihoods,
                torch.from_numpy(rows),
                torch.from_numpy(np.maximum(self.antecedents[rows], 0)),
                torch.from_numpy(self._features[rows]),
            )
        return functional.pad(pair_scores.float(), (1, 0))


def possible_spans(sentence_of: np.ndarray) -> np.ndarray:
    """Mark, in a square of first by last words, the spans that lie in one sentence and are short enough."""
    words = np.arange(len(sentence_of))
    stops = np.minimum(np.searchsorted(sentence_of, sentence_of, side="right"), words + LONGEST_SPAN)
    return (words >= words[:, None]) & (words < stops[:, None])
