"""The training loop. It resumes from its checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from sanaphor.analysis.windows import WINDOW_PIECES, Windower
from training import corpora
from training.corpora import Example
from training.losses import WEIGHTS, Sample, batch_losses
from training.network import Network

SHARES = {"gum": 0.47, "litbank": 0.14, "docred": 0.16, "gap": 0.13, "ewt": 0.08, "winobias": 0.02}
"""Of the steps, for each corpus."""
CORPUS_WEIGHTS = {"gum": 1.0, "litbank": 0.7, "docred": 1.0, "gap": 3.0, "ewt": 1.0, "winobias": 0.5}
STEP_PIECES = 1000
ENCODER_RATE, HEAD_RATE = 1.2e-4, 8e-4
WARM_UP, DECAY_SHARE = 100, 0.6
MASK_RATE, MASK_PIECE = 0.05, 103


def fit(network: Network, windower: Windower, checkpoint: Path, steps: int) -> None:
    optimizer = _optimizer(network)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    chance = random.Random(done)
    torch.manual_seed(done)
    batches = {name: _batches(examples, windower, chance) for name, examples in corpora.load().items()}
    # Without these instructions bf16 is far slower than fp32.
    bf16 = torch.cpu._is_avx512_bf16_supported()
    totals: Counter = Counter()
    started = time.monotonic()
    network.train()
    for step in range(done + 1, steps + 1):
        scale = min(step / WARM_UP, 1.0, (steps - step + 1) / (DECAY_SHARE * steps))
        for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * scale
        corpus = chance.choices(list(SHARES), list(SHARES.values()))[0] if step > WARM_UP else "gum"
        losses = batch_losses(network, next(batches[corpus]), bf16)
        loss = sum(WEIGHTS[name] * value for name, value in losses.items())
        (loss * CORPUS_WEIGHTS[corpus] / STEP_PIECES).backward()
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
            is_pretrained = name.startswith("encoder.") and "shapes" not in name
            (pretrained if is_pretrained else new).append(parameter)
    return torch.optim.AdamW([{"params": pretrained}, {"params": new}], betas=(0.9, 0.98), fused=True)


def _batches(examples: list[Example], windower: Windower, chance: random.Random) -> Iterator[list[Sample]]:
    batch: list[Sample] = []
    pieces = 0
    while True:
        for example in chance.sample(examples, len(examples)):
            batch.append(_sample(example, windower, chance))
            pieces += sum(len(window.pieces) for window in batch[-1].windows)
            if pieces >= 0.7 * STEP_PIECES:
                yield batch
                batch, pieces = [], 0


def _sample(example: Example, windower: Windower, chance: random.Random) -> Sample:
    """Vary the windows, and whether the sentences are given, so that the model relies on neither."""
    segments = example.segments
    gives_sentences = chance.random() < 0.4
    breaks = segments.paragraph_starts | (segments.sentence_starts & gives_sentences)
    size = chance.choice((WINDOW_PIECES, chance.randint(220, WINDOW_PIECES)))
    windows = list(windower.windows(segments.words, breaks, segments.sentence_starts, size))
    count = 6 if example.mentions else 4
    start = chance.randint(0, max(0, len(windows) - count))
    windows = windows[start : start + count]
    noise = np.random.default_rng(chance.getrandbits(32))
    for window in windows:
        inner = window.pieces[1:-1]
        inner[noise.random(len(inner)) < MASK_RATE] = MASK_PIECE
    return Sample(example, windows)
