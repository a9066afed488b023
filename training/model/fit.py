"""The training loop. It resumes from its checkpoint."""

import multiprocessing
import os
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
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
_STEPS_BETWEEN_CHECKPOINTS = 100


@dataclass(frozen=True)
class Schedule:
    steps: int
    shares: dict[str, float]
    """Of the steps, for each corpus."""
    encoder_rate: float
    head_rate: float
    weights: dict[str, float] = field(default_factory=dict)
    """Of each corpus's loss, where that is not 1."""
    beside_gold: float = 0.4
    """The weight of the teacher's antecedents in a text that has labels too."""


def masked_if_gold(sample: Sample, network: Network, chance: random.Random) -> Sample:
    """Mask a few pieces of a labelled text, since those are read many times."""
    noise = np.random.default_rng(chance.getrandbits(32))
    for window in sample.windows if sample.example.teacher_vectors is None else ():
        inner = window.pieces[1:-1]
        inner[noise.random(len(inner)) < MASK_RATE] = network.mask_piece
    return sample


@dataclass(frozen=True)
class Course:
    """What a network is trained on."""

    corpora: dict[str, list[Example]]
    schedule: Schedule
    teacher: Network | None = None
    """Its heads turn the teacher's vectors into probabilities."""
    change: Callable[[Sample, Network, random.Random], Sample] = masked_if_gold
    """Is applied to each sample before the network reads it."""

    def backward_passes(self, network: Network, chance: random.Random) -> Iterator[Counter]:
        """Without end, work out the gradients for one batch, and yield its losses."""
        batches = {name: _batches(examples, network, chance) for name, examples in self.corpora.items()}
        shares = self.schedule.shares
        while True:
            corpus = chance.choices(list(shares), list(shares.values()))[0]
            batch = [self.change(sample, network, chance) for sample in next(batches[corpus])]
            losses = _losses(network, self, batch)
            loss = sum(WEIGHTS[name] * value for name, value in losses.items())
            (loss * self.schedule.weights.get(corpus, 1.0) / STEP_PIECES).backward()
            yield losses


def fit(network: Network, course: Course, checkpoint: Path) -> None:
    """Train `network`, from the checkpoint if there is one.

    Each core runs a process of its own, and all of them update the same weights without waiting for
    one another. On a busy machine that loses less time than threads do, which wait after every product.
    """
    optimizer, schedule = _optimizer(network), course.schedule
    done = multiprocessing.Value("i", 0)
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done.value = state["step"]
    _share_between_processes(network, optimizer)

    def work(number: int) -> None:
        torch.set_num_threads(1)
        chance = random.Random(f"{number} {done.value}")
        torch.manual_seed(chance.getrandbits(32))
        passes = course.backward_passes(network, chance)
        totals: Counter = Counter()
        started, saved, own_steps = time.monotonic(), done.value, 0
        while done.value < schedule.steps:
            with done.get_lock():
                done.value += 1
            losses = next(passes)
            _update(network, optimizer, schedule, done.value)
            totals.update({name: value.item() for name, value in losses.items()})
            own_steps += 1
            if number == 0 and done.value >= saved + _STEPS_BETWEEN_CHECKPOINTS:
                saved = done.value
                report = " ".join(f"{name} {value / own_steps:.1f}" for name, value in sorted(totals.items()))
                print(f"step {saved} at {time.monotonic() - started:.0f} s: {report}", flush=True)
                totals, own_steps = Counter(), 0
                _save(network, optimizer, saved, checkpoint)

    fork = multiprocessing.get_context("fork")
    others = [fork.Process(target=work, args=(n,), daemon=True) for n in range(1, os.cpu_count() or 1)]
    for process in others:
        process.start()
    work(0)
    for process in others:
        process.join()
    _save(network, optimizer, done.value, checkpoint)


def _share_between_processes(network: Network, optimizer: torch.optim.Optimizer) -> None:
    network.share_memory()
    for parameter in (p for group in optimizer.param_groups for p in group["params"]):
        # The optimizer would make these at its first step, in each process apart.
        fresh = {name: torch.zeros_like(parameter) for name in ("exp_avg", "exp_avg_sq")}
        state = fresh | {"step": torch.tensor(0.0)} | optimizer.state[parameter]
        optimizer.state[parameter] = {name: value.share_memory_() for name, value in state.items()}


def _update(network: Network, optimizer: torch.optim.Optimizer, schedule: Schedule, step: int) -> None:
    scale = min(step / WARM_UP, 1.0, max(0, schedule.steps - step + 1) / (DECAY_SHARE * schedule.steps))
    for group, rate in zip(optimizer.param_groups, (schedule.encoder_rate, schedule.head_rate), strict=True):
        group["lr"] = rate * scale
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()


def _save(network: Network, optimizer: torch.optim.Optimizer, step: int, checkpoint: Path) -> None:
    state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
    torch.save(state, checkpoint.with_suffix(".part"))
    checkpoint.with_suffix(".part").replace(checkpoint)


def _losses(network: Network, course: Course, batch: list[Sample]) -> Counter:
    losses: Counter = Counter()
    is_gold = batch[0].example.teacher_vectors is None
    # The teacher's texts are each seen about once, so they need no dropout.
    scores = scored(network.train(is_gold), batch)
    if is_gold:
        parts = map(gold_losses, batch, scores)
    else:
        vectors = torch.cat([sample.example.teacher_vectors[sample.words] for sample in batch])
        with torch.no_grad():
            lessons = list(scored(course.teacher.eval(), batch, vectors.float()))
        parts = map(imitation_losses, batch, scores, lessons, repeat(course.schedule.beside_gold))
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
