"""The loss on text with few labels or none: how far the student's probabilities are from the teacher's."""

from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.model.losses import NEVER, antecedent_loss
from training.model.network import WordScores
from training.model.reading import Reading, Sample, Scored, possible_spans

_TEMPERATURE = 1.5


def imitation_losses(sample: Sample, ours: Scored, theirs: Scored, beside_gold: float) -> Counter:
    """Where the example labels antecedents, its labels take the place of the teacher's."""
    example, losses, either = sample.example, Counter(), []
    for window, mine, taught in zip(sample.windows, ours.windows, theirs.windows, strict=True):
        starts = example.segments.sentence_starts[window.start : window.stop]
        losses.update(_window_losses(mine, taught, torch.from_numpy(possible_spans(starts.cumsum()))))
        either.append(taught._replace(mentions=torch.maximum(mine.mentions, taught.mentions)))
    reading = Reading(sample, either)
    categories = (torch.cat([w.categories for w in side.windows])[reading.heads] for side in (ours, theirs))
    losses.update(categories=_choice_loss(*categories))
    if reading.has_pairs:
        imitated = _antecedent_losses(reading, ours, theirs)
        if example.clusters:
            gold, labelled = antecedent_loss(example, reading, ours)
            weights = torch.full_like(imitated, beside_gold).index_fill(0, torch.from_numpy(labelled), 0)
            imitated = torch.cat((imitated * weights, gold[None] * example.weight / _TEMPERATURE))
        losses.update(antecedents=imitated.sum())
    return Counter({name: _TEMPERATURE * loss for name, loss in losses.items()})


def _window_losses(ours: WordScores, theirs: WordScores, possible: Tensor) -> dict[str, Tensor]:
    return {
        "sentences": _binary_loss(ours.sentence_starts[1:], theirs.sentence_starts[1:]),
        "labels": sum(
            _choice_loss(getattr(ours, n), getattr(theirs, n)) for n in ("pos", "tags", "relations")
        ),
        "governors": _choice_loss(ours.governors, theirs.governors),
        "mentions": _binary_loss(ours.mentions[possible], theirs.mentions[possible]),
        "names": _binary_loss(ours.names[possible], theirs.names[possible]),
    }


def _binary_loss(ours: Tensor, theirs: Tensor) -> Tensor:
    wanted = (theirs / _TEMPERATURE).sigmoid()
    return functional.binary_cross_entropy_with_logits(ours / _TEMPERATURE, wanted, reduction="sum")


def _choice_loss(ours: Tensor, theirs: Tensor) -> Tensor:
    wanted = (theirs / _TEMPERATURE).softmax(dim=1)
    return functional.cross_entropy(ours / _TEMPERATURE, wanted, reduction="sum")


def _antecedent_losses(reading: Reading, ours: Scored, theirs: Scored) -> Tensor:
    """Compares the chance of each of the teacher's clusters: any member is as good an antecedent."""
    rows = np.arange(len(reading.heads))
    choices = np.hstack((rows[:, None], reading.antecedents))

    def chances(scores: Scored) -> Tensor:
        pair_scores = reading.antecedent_scores(scores, reading.likelihoods(scores), rows) / _TEMPERATURE
        return pair_scores.masked_fill(torch.from_numpy(choices < 0), NEVER).softmax(dim=1)

    with torch.no_grad():
        wanted = chances(theirs)
    cluster_of = rows.copy()
    for span, choice in enumerate(wanted.argmax(dim=1).tolist()):
        cluster_of[span] = cluster_of[choices[span, choice]]
    clusters = torch.from_numpy(cluster_of[choices])
    clusters[:, 0] = len(rows)
    of_clusters = torch.zeros(len(rows), len(rows) + 1).scatter_add(1, clusters, chances(ours))
    return -(wanted * (of_clusters.gather(1, clusters) + 1e-9).log()).sum(dim=1)
