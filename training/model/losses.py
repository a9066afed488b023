"""The loss of a batch: each example pays only for what its corpus labels."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sanaphor.analysis.labels import CATEGORIES, POS
from sanaphor.analysis.pairs import Pairs, Passage
from sanaphor.analysis.spans import (
    CANDIDATE_THRESHOLD,
    best_governors,
    best_spans,
    head_words,
    possible_spans,
)
from sanaphor.analysis.windows import Window
from sanaphor.document import WordSpan
from training.model.corpora import Coverage, Example
from training.model.network import Network, WordScores, fast_precision

WEIGHTS = {
    "labels": 0.2,
    "governors": 0.4,
    "sentences": 1.0,
    "categories": 0.5,
    "mentions": 1.0,
    "names": 0.7,
    "antecedents": 2.0,
}
_UNLABELLED, _UNKNOWN = -1, -2
_NEVER = -1e4


@dataclass
class Sample:
    """Consecutive windows of one example."""

    example: Example
    windows: list[Window]


def batch_losses(network: Network, samples: Sequence[Sample]) -> dict[str, Tensor]:
    windows = [window for sample in samples for window in sample.windows]
    sizes = [window.stop - window.start for window in windows]
    with fast_precision():
        vectors = network.encoder(windows)
        projected = network.words.project(vectors)
    scores = map(network.words.score, projected.split(sizes))
    sample_vectors = vectors.split([s.windows[-1].stop - s.windows[0].start for s in samples])
    losses: Counter = Counter()
    for sample, words in zip(samples, sample_vectors, strict=True):
        reading = _Reading(sample, list(islice(scores, len(sample.windows))))
        for window, window_scores in zip(sample.windows, reading.scores, strict=True):
            losses.update(_window_losses(sample.example, window, window_scores))
        if sample.example.categories:
            losses.update(categories=reading.category_loss())
        if sample.example.clusters and len(reading.firsts) > 1:
            with fast_precision():
                losses.update(antecedents=reading.antecedent_loss(network, words))
    return dict(losses)


def _window_losses(example: Example, window: Window, scores: WordScores) -> dict[str, Tensor]:
    words = slice(window.start, window.stop)
    starts = example.segments.sentence_starts[words]
    possible = possible_spans(starts.cumsum())
    losses = {}
    if example.has_sentences:
        losses["sentences"] = _binary_loss(scores.sentence_starts[1:, 0], starts[1:])
    if example.syntax is not None:
        pos, tags, relations, governors = torch.from_numpy(example.syntax[:, words].copy())
        pairs = ((scores.pos, pos), (scores.tags, tags), (scores.relations, relations))
        losses["labels"] = sum(functional.cross_entropy(x, y, reduction="sum") for x, y in pairs)
        governors = governors - window.start
        governors[(governors < 0) | (governors >= len(governors))] = -100
        losses["governors"] = functional.cross_entropy(scores.governors, governors, reduction="sum")
        # A treebank marks no names, but a span with no capital and no digit is none.
        marked = np.cumsum([0, *(not w.islower() and w[0].isalnum() for w in example.segments.words[words])])
        marked += np.cumsum([0, *(pos == POS.index("PROPN")).tolist()])
        plain = possible & (marked[None, 1:] == marked[:-1, None])
        losses["names"] = functional.softplus(scores.names[torch.from_numpy(plain)]).sum()
    for name, spans in (("mentions", example.mentions), ("names", example.names)):
        if spans is not None:
            gold = np.zeros_like(possible)
            for first, last in spans:
                if window.start <= first <= last < window.stop:
                    gold[first - window.start, last - window.start] = True
            losses[name] = _binary_loss(getattr(scores, name)[torch.from_numpy(possible)], gold[possible])
    return losses


def _binary_loss(scores: Tensor, gold: np.ndarray) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, torch.tensor(gold).float(), reduction="sum")


class _Reading:
    """What the model finds in a sample, decoded as the product does. Words count from its start."""

    def __init__(self, sample: Sample, scores: list[WordScores]) -> None:
        self.example, self.scores = sample.example, scores
        self.start, self.stop = sample.windows[0].start, sample.windows[-1].stop
        segments, words = self.example.segments, slice(self.start, self.stop)
        sentence_of = segments.sentence_starts[words].cumsum()
        columns = defaultdict(list)
        likelihoods = []
        for number, (window, score) in enumerate(zip(sample.windows, scores, strict=True)):
            offset = window.start - self.start
            sentences = sentence_of[offset : window.stop - self.start]
            firsts, lasts = best_spans(score.mentions.detach().numpy(), sentences, CANDIDATE_THRESHOLD)
            likelihoods.append(score.mentions[firsts, lasts])
            columns["firsts"].append(firsts + offset)
            columns["lasts"].append(lasts + offset)
            columns["governors"].append(best_governors(score.governors.detach().numpy(), sentences) + offset)
            columns["pos"].append(score.pos.argmax(dim=1).numpy())
            columns["windows"].append(np.full(len(sentences), number))
        self.firsts, self.lasts, self.governors, self.pos, window_of = map(np.concatenate, columns.values())
        self.heads = head_words(self.firsts, self.lasts, self.governors, self.pos)
        self.likelihoods = torch.cat(likelihoods)
        self.passage = Passage(
            segments.words[words], self.pos, sentence_of, window_of, segments.speaker_of[words]
        )

    def heads_of(self, spans: Sequence[WordSpan]) -> dict[WordSpan, int]:
        inside = [span for span in spans if self.start <= span[0] <= span[1] < self.stop]
        firsts, lasts = np.array(inside, np.int64).reshape(-1, 2).T - self.start
        return dict(zip(inside, head_words(firsts, lasts, self.governors, self.pos).tolist(), strict=True))

    def category_loss(self) -> Tensor:
        heads = self.heads_of(list(self.example.categories))
        allowed = np.zeros((len(heads), len(CATEGORIES)), bool)
        for row, span in enumerate(heads):
            allowed[row, self.example.categories[span]] = True
        scores = torch.cat([score.categories for score in self.scores])[list(heads.values())]
        return _marginal_loss(scores, np.ones_like(allowed), allowed)

    def antecedent_loss(self, network: Network, vectors: Tensor) -> Tensor:
        clusters, is_anaphor = self._labels()
        pairs = Pairs(self.passage, self.firsts, self.lasts, self.heads)
        antecedents = pairs.antecedents(0, len(clusters))
        features = pairs.features(0, antecedents)
        allowed = (antecedents >= 0) & (clusters[antecedents] != _UNKNOWN)
        gold = allowed & (clusters[antecedents] == clusters[:, None]) & (clusters[:, None] >= 0)
        if self.example.coverage is not Coverage.ALL:
            # A span whose antecedent is out of reach, or was not found, is not thereby new.
            is_anaphor &= gold.any(axis=1) | self._opens_cluster
        rows = np.flatnonzero(is_anaphor)
        words = torch.from_numpy(np.stack((self.firsts, self.lasts, self.heads), axis=1))
        scores = network.antecedents(
            functional.embedding(words, vectors).flatten(1),
            torch.from_numpy(self.lasts - self.firsts),
            # Spans are learned from the corpus that marks them all.
            self.likelihoods if self.example.coverage is Coverage.ALL else self.likelihoods.detach(),
            torch.from_numpy(rows),
            torch.from_numpy(np.maximum(antecedents[rows], 0)),
            torch.from_numpy(features[rows]),
        )
        allowed = np.pad(allowed[rows], ((0, 0), (1, 0)), constant_values=True)
        gold = np.hstack((~gold[rows].any(axis=1, keepdims=True), gold[rows]))
        return _marginal_loss(functional.pad(scores.float(), (1, 0)), allowed, gold)

    def _labels(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the gold cluster of each found span, and whether its antecedent is labelled."""
        example = self.example
        spans = list(
            zip((self.firsts + self.start).tolist(), (self.lasts + self.start).tolist(), strict=True)
        )
        if example.coverage is Coverage.ALL:
            return np.array([example.clusters.get(s, _UNLABELLED) for s in spans]), np.ones(len(spans), bool)
        # The other corpora draw spans in their own ways, so they are matched by head word.
        clusters = np.full(len(spans), _UNLABELLED if example.coverage is Coverage.CLOSED else _UNKNOWN)
        is_anaphor, self._opens_cluster = np.zeros(len(spans), bool), np.zeros(len(spans), bool)
        with_head = defaultdict(list)
        for index, head in enumerate(self.heads.tolist()):
            with_head[head].append(index)
        gold_heads = self.heads_of(sorted(example.clusters))
        for head in gold_heads.values():
            clusters[with_head[head]] = _UNKNOWN
        likelihoods, seen = self.likelihoods.tolist(), set()
        for span, head in gold_heads.items():
            free = [index for index in with_head[head] if clusters[index] == _UNKNOWN]
            if free:
                match = max(free, key=lambda index: likelihoods[index] + 2 * (spans[index] == span))
                clusters[match] = example.clusters[span]
                is_anaphor[match] = example.anaphors is None or span in example.anaphors
                self._opens_cluster[match] = example.clusters[span] not in seen
            seen.add(example.clusters[span])
        return clusters, is_anaphor


def _marginal_loss(scores: Tensor, allowed: np.ndarray, gold: np.ndarray) -> Tensor:
    def total(mask: np.ndarray) -> Tensor:
        return scores.masked_fill(torch.from_numpy(~mask), _NEVER).logsumexp(dim=1)

    return (total(allowed) - total(gold)).sum()
