"""The training loop. It resumes from its checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from training.model.description import WINDOW_PIECES
from training.model.example import Example
from training.model.imitation import imitation_losses
from training.model.losses import gold_losses
from training.model.network import Network
from training.model.reading import Sample, scored

WEIGHTS = {
    "labels": 0.2,
    "governors": 0.4,
    "sentences": 1.0,
    "categories": 0.5,
    "mentions": 1.0,
    "names": 0.7,
    "antecedents": 2.0,
}
STEP_PIECES = 1000
WARM_UP, DECAY_SHARE = 100, 0.6
MASK_RATE = 0.05


@dataclass(frozen=True)
class Schedule:
    steps: int
    shares: dict[str, float]
    """Of the steps, for each corpus."""
    encoder_rate: float
    head_rate: float
    weights: dict[str, float] = field(default_factory=dict)
    """Of each corpus's loss, where that is not 1."""


def masked_if_gold(sample: Sample, network: Network, chance: random.Random) -> Sample:
    """Mask a few pieces of a labelled text, since those are read many times."""
    noise = np.random.default_rng(chance.getrandbits(32))
    for window in sample.windows if sample.example.teacher_vectors is None else ():
        inner = window.pieces[1:-1]
        inner[noise.random(len(inner)) < MASK_RATE] = network.mask_piece
    return sample


def fit(
    network: Network,
    corpora: dict[str, list[Example]],
    schedule: Schedule,
    checkpoint: Path,
    teacher: Network | None = None,
    change: Callable[[Sample, Network, random.Random], Sample] = masked_if_gold,
) -> None:
    """`change` is applied to each sample before the network reads it."""
    optimizer = _optimizer(network)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    chance = random.Random(done)
    torch.manual_seed(done)
    batches = {name: _batches(examples, network, chance) for name, examples in corpora.items()}
    steps, shares = schedule.steps, schedule.shares
    totals: Counter = Counter()
    started = time.monotonic()
    for step in range(done + 1, steps + 1):
        scale = min(step / WARM_UP, 1.0, (steps - step + 1) / (DECAY_SHARE * steps))
        for group, rate in zip(
            optimizer.param_groups, (schedule.encoder_rate, schedule.head_rate), strict=True
        ):
            group["lr"] = rate * scale
        corpus = chance.choices(list(shares), list(shares.values()))[0]
        batch = [change(sample, network, chance) for sample in next(batches[corpus])]
        losses = _losses(network, teacher, batch)
        loss = sum(WEIGHTS[name] * value for name, value in losses.items())
        (loss * schedule.weights.get(corpus, 1.0) / STEP_PIECES).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        totals.update({name: value.item() / 100 for name, value in losses.items()})
        if step % 100 == 0 or step == steps:
            report = " ".join(f"{name} {value:.1f}" for name, value in sorted(totals.items()))
            print(f"step {step} at {time.monotonic() - started:.0f} s: {report}", flush=True)
            totals.clear()
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def _losses(network: Network, teacher: Network | None, batch: list[Sample]) -> Counter:
    losses: Counter = Counter()
    is_gold = batch[0].example.teacher_vectors is None
    # The teacher's texts are each seen about once, so they need no dropout.
    scores = scored(network.train(is_gold), batch)
    if is_gold:
        parts = map(gold_losses, batch, scores)
    else:
        vectors = torch.cat([sample.example.teacher_vectors[sample.words] for sample in batch])
        with torch.no_grad():
            lessons = list(scored(teacher.eval(), batch, vectors.float()))
        parts = map(imitation_losses, batch, scores, lessons)
    for part in parts:
        losses.update(part)
    return losses


def _optimizer(network: Network) -> torch.optim.Optimizer:
    pretrained, new = [], []
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            is_pretrained = name.startswith("encoder.") and "shapes" not in name and "narrow" not in name
            (pretrained if is_pretrained else new).append(parameter)
    return torch.optim.AdamW([{"params": pretrained}, {"params": new}], betas=(0.9, 0.98), fused=True)


def _batches(examples: list[Example], network: Network, chance: random.Random) -> Iterator[list[Sample]]:
    batch: list[Sample] = []
    pieces = 0
    while True:
        for example in chance.sample(examples, len(examples)):
            batch.append(_sample(example, network, chance))
            pieces += sum(len(window.pieces) for window in batch[-1].windows)
            if pieces >= 0.7 * STEP_PIECES:
                yield batch
                batch, pieces = [], 0


def _sample(example: Example, network: Network, chance: random.Random) -> Sample:
    """Vary the windows, and whether the sentences are given, so that the model relies on neither."""
    segments = example.segments
    is_gold = example.teacher_vectors is None
    gives_sentences = is_gold and chance.random() < 0.4
    breaks = segments.paragraph_starts | (segments.sentence_starts & gives_sentences)
    size = chance.choice((WINDOW_PIECES, chance.randint(220, WINDOW_PIECES)))
    windows = list(network.windower.windows(segments.words, breaks, segments.sentence_starts, size))
    count = 6 if example.mentions else 4
    start = chance.randint(0, max(0, len(windows) - count))
    return Sample(example, windows[start : start + count])
