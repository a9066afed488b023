"""The training loop. It resumes from its checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from sanaphor.analysis.builtin.windows import WINDOW_PIECES
from training.model.corpora import Example
from training.model.imitation import imitation_losses
from training.model.losses import gold_losses
from training.model.network import Network
from training.model.reading import Sample

WEIGHTS = {
    "labels": 0.2,
    "governors": 0.4,
    "sentences": 1.0,
    "categories": 0.5,
    "mentions": 1.0,
    "names": 0.7,
    "antecedents": 2.0,
}
CORPUS_WEIGHTS = {"litbank": 0.7, "gap": 3.0, "winobias": 0.5}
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


def fit(
    network: Network,
    corpora: dict[str, list[Example]],
    schedule: Schedule,
    checkpoint: Path,
    teacher: Network | None = None,
) -> None:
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
        batch = next(batches[corpus])
        is_gold = batch[0].example.teacher_vectors is None
        # The teacher's texts are each seen about once, so they need no dropout.
        network.train(is_gold)
        losses = gold_losses(network, batch) if is_gold else imitation_losses(network, teacher, batch)
        loss = sum(WEIGHTS[name] * value for name, value in losses.items())
        (loss * CORPUS_WEIGHTS.get(corpus, 1.0) / STEP_PIECES).backward()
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
    windows = windows[start : start + count]
    noise = np.random.default_rng(chance.getrandbits(32))
    for window in windows if is_gold else ():
        inner = window.pieces[1:-1]
        inner[noise.random(len(inner)) < MASK_RATE] = network.mask_piece
    return Sample(example, windows)
