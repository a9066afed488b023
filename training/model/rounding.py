"""Round a network's weights to small integers, with little harm to its results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from sanaphor.analysis.builtin.segments import Segments
from training.model.encoders import word_vectors
from training.model.network import Network

_SMOOTHING = 0.6
_LEAST_WORTHWHILE_DIVISOR = 3
_NIBBLE_STEP = 0.335
"""In standard deviations: the step at which 16 levels best fit a normal distribution."""


def rounded_rows(matrix: Tensor, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Return integers from `-limit` to `limit`, and the scale of each row."""
    scales = matrix.detach().abs().amax(dim=1).clamp(min=1e-8) / limit
    return (matrix.detach() / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy()


def packed_rows(matrix: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """Return four bits for each value, and the scale of each row.

    The high bits of a row's bytes hold its first half, and the low bits its second half. A value is its
    four bits less 7.5, times the scale.
    """
    tried = matrix.std(dim=1, keepdim=True).clamp(min=1e-8) * _NIBBLE_STEP * torch.linspace(0.9, 1.6, 8)

    def levels(scales: Tensor) -> Tensor:
        return (matrix / scales[:, None] + 7.5).round().clamp(0, 15)

    errors = [((levels(s) - 7.5) * s[:, None] - matrix).square().sum(dim=1) for s in tried.T]
    scales = tried.gather(1, torch.stack(errors).argmin(dim=0)[:, None])[:, 0]
    high, low = levels(scales).to(torch.uint8).chunk(2, dim=1)
    return (high * 16 + low).numpy(), scales.numpy()


class Inputs(NamedTuple):
    """What a linear layer is given, with a value for each of its inputs."""

    mean: Tensor
    largest: Tensor

    @property
    def divisors(self) -> Tensor | None:
        """What to divide each input by, and to multiply its weights by, or None where that gains little.

        All inputs of a layer share one int8 scale, so a few large ones would leave the rest few levels.
        """
        divisors = (self.largest / self.largest.median()).clamp(min=1) ** _SMOOTHING
        return divisors if divisors.max() >= _LEAST_WORTHWHILE_DIVISOR else None


def observed_inputs(network: Network, texts: Sequence[Segments]) -> dict[nn.Linear, Inputs]:
    """Let the encoder read the texts, and describe what each of its linear layers is given."""
    seen: dict[nn.Linear, list[Inputs]] = defaultdict(list)

    def record(layer: nn.Linear, arguments: tuple[Tensor]) -> None:
        rows = arguments[0].float()
        seen[layer].append(Inputs(rows.mean(dim=0), rows.abs().amax(dim=0)))

    layers = [module for module in network.encoder.modules() if isinstance(module, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    for text in texts:
        word_vectors(network, text)
    for hook in hooks:
        hook.remove()
    stacked = {layer: map(torch.stack, zip(*inputs, strict=True)) for layer, inputs in seen.items()}
    return {layer: Inputs(means.mean(dim=0), sizes.amax(dim=0)) for layer, (means, sizes) in stacked.items()}
