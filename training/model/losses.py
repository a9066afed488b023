"""The loss on labelled text: each example pays only for what its corpus labels."""

from collections import Counter, defaultdict

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sanaphor.analysis.builtin.windows import Window
from training.model.description import CATEGORIES, POS, RELATIONS
from training.model.example import ARGUMENTS, Coverage, Example
from training.model.network import WordScores
from training.model.reading import Reading, Sample, Scored, possible_spans

_UNLABELLED, _UNKNOWN = -1, -2
_NAMED_KINDS = ["person", "place", "organization"]
NEVER = -1e4


def gold_losses(sample: Sample, scores: Scored) -> Counter:
    example, losses = sample.example, Counter()
    for window, window_scores in zip(sample.windows, scores.windows, strict=True):
        losses.update(_window_losses(example, window, window_scores))
    if example.categories or example.clusters:
        reading = Reading(sample, scores.windows)
        if example.categories:
            losses.update(categories=_category_loss(example, reading, scores))
        if example.clusters and reading.has_pairs:
            losses.update(antecedents=antecedent_loss(example, reading, scores)[0])
    return losses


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


def _category_loss(example: Example, reading: Reading, scores: Scored) -> Tensor:
    heads = reading.heads_of(list(example.categories))
    allowed = np.zeros((len(heads), len(CATEGORIES)), bool)
    for row, span in enumerate(heads):
        allowed[row, example.categories[span]] = True
    of_heads = torch.cat([window.categories for window in scores.windows])[list(heads.values())]
    return _marginal_loss(of_heads, np.ones_like(allowed), allowed)


def antecedent_loss(example: Example, reading: Reading, scores: Scored) -> tuple[Tensor, np.ndarray]:
    """Return the loss, and the indexes of the spans that paid it."""
    antecedents, likelihoods = reading.antecedents, reading.likelihoods(scores)
    if example.coverage is Coverage.ALL:
        clusters = np.array([example.clusters.get(span, _UNLABELLED) for span in reading.spans])
        is_anaphor = opens_cluster = np.ones(len(clusters), bool)
    else:
        # Spans are learned from the corpus that marks them all.
        likelihoods = likelihoods.detach()
        clusters, is_anaphor, opens_cluster = _matched_by_head(example, reading, likelihoods.tolist())
    if example.coverage is Coverage.LOOSE:
        is_anaphor, opens_cluster = _by_our_conventions(reading, is_anaphor, opens_cluster)
    allowed = (antecedents >= 0) & (clusters[antecedents] != _UNKNOWN)
    gold = allowed & (clusters[antecedents] == clusters[:, None]) & (clusters[:, None] >= 0)
    # A span whose antecedent is out of reach, or was not found, is not thereby new.
    rows = np.flatnonzero(is_anaphor & (gold.any(axis=1) | opens_cluster))
    allowed = np.pad(allowed[rows], ((0, 0), (1, 0)), constant_values=True)
    gold = np.hstack((~gold[rows].any(axis=1, keepdims=True), gold[rows]))
    return _marginal_loss(reading.antecedent_scores(scores, likelihoods, rows), allowed, gold), rows


def _by_our_conventions(
    reading: Reading, is_anaphor: np.ndarray, opens_cluster: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Keep the pronouns that have an antecedent, and the arguments of the kinds that have names."""
    is_pronoun = np.array(reading.labels_of_heads("pos", POS)) == "PRON"
    is_argument = np.isin(reading.labels_of_heads("relations", RELATIONS), list(ARGUMENTS))
    is_named_kind = np.isin(reading.labels_of_heads("categories", CATEGORIES), _NAMED_KINDS)
    return is_anaphor & (is_pronoun | (is_argument & is_named_kind)), opens_cluster & ~is_pronoun


def _matched_by_head(
    example: Example, reading: Reading, likelihoods: list[float]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For a corpus that draws spans in its own way.

    Return each found span's gold cluster, whether its antecedent is labelled, and whether it comes first.
    """
    spans = reading.spans
    clusters = np.full(len(spans), _UNLABELLED if example.coverage is Coverage.CLOSED else _UNKNOWN)
    is_anaphor, opens_cluster = np.zeros(len(spans), bool), np.zeros(len(spans), bool)
    with_head = defaultdict(list)
    for index, head in enumerate(reading.heads.tolist()):
        with_head[head].append(index)
    gold_heads = reading.heads_of(sorted(example.clusters))
    for head in gold_heads.values():
        clusters[with_head[head]] = _UNKNOWN
    seen = set()
    for span, head in gold_heads.items():
        free = [index for index in with_head[head] if clusters[index] == _UNKNOWN]
        if free:
            match = max(free, key=lambda index: likelihoods[index] + 2 * (spans[index] == span))
            clusters[match] = example.clusters[span]
            is_anaphor[match] = example.anaphors is None or span in example.anaphors
            opens_cluster[match] = example.clusters[span] not in seen
        seen.add(example.clusters[span])
    return clusters, is_anaphor, opens_cluster


def _marginal_loss(scores: Tensor, allowed: np.ndarray, gold: np.ndarray) -> Tensor:
    def total(mask: np.ndarray) -> Tensor:
        return scores.masked_fill(torch.from_numpy(~mask), NEVER).logsumexp(dim=1)

    return (total(allowed) - total(gold)).sum()
