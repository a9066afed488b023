"""Make an encoder smaller, by removing the attention heads and the feed-forward units that matter least.

Each block of the encoder ends in a linear layer whose inputs are its heads or its units. When some are
removed, the weights of the rest are refitted by least squares to give the same outputs. What is still lost
is weighed by how much the training loss depends on each output, so that all blocks can be compared.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from training.model.network import Encoder, set_weights

_UNITS_AT_ONCE = 32
"""Feed-forward units go in groups, since the int8 kernels work on whole groups."""
_HEAD_TIME = 160
"""A head takes about as long as this many units, since its attention runs in floats."""
_RIDGE = 1e-3


@dataclass
class _Block:
    """The heads or the units of one layer."""

    first_layers: list[nn.Linear]
    last_layer: nn.Linear
    head_width: int | None
    """None for feed-forward units."""
    count: int = 0
    input_sum: Tensor | float = 0.0
    input_products: Tensor | float = 0.0
    gradient_products: Tensor | float = 0.0

    # Sums in bf16 are too coarse to be inverted.
    @torch.autocast("cpu", enabled=False)
    def record(self, _: nn.Module, arguments: tuple[Tensor], output: Tensor) -> None:
        rows = arguments[0].detach().float()
        self.count += len(rows)
        self.input_sum += rows.sum(dim=0)
        self.input_products += rows.T @ rows
        output.register_hook(self._record_gradient)

    def _record_gradient(self, gradient: Tensor) -> None:
        self.gradient_products += gradient.float().T @ gradient.float()

    @property
    def step_time(self) -> int:
        """The time that one step of `removals` saves, counted in units."""
        return _HEAD_TIME if self.head_width else _UNITS_AT_ONCE

    @property
    def step_width(self) -> int:
        return self.head_width or _UNITS_AT_ONCE

    def covariance(self) -> Tensor:
        mean = self.input_sum.double() / self.count
        covariance = self.input_products.double() / self.count - mean.outer(mean)
        return covariance + _RIDGE * covariance.diagonal().mean() * torch.eye(len(mean))

    def removals(self) -> list[tuple[float, Tensor]]:
        """Return the steps that remove all but the last group: what each loses, and the inputs it takes."""
        inverse = self.covariance().inverse()
        weight = self.last_layer.weight.detach().double()
        values, vectors = torch.linalg.eigh(self.gradient_products.double())
        weight = (vectors * values.clamp(min=0).sqrt()).T @ weight
        left, steps = torch.arange(len(inverse)), []

        def loss(group: Tensor) -> float:
            part = weight[:, group]
            return float((part @ inverse[group][:, group].inverse() * part).sum())

        while len(left) > self.step_width:
            if self.head_width:
                group = min(left.split(self.head_width), key=loss)
            else:
                alone = weight[:, left].square().sum(dim=0) / inverse.diagonal()[left]
                group = left[alone.argsort()[:_UNITS_AT_ONCE]]
            steps.append((loss(group), group))
            shift = torch.linalg.solve(inverse[group][:, group], inverse[group])
            weight, inverse = weight - weight[:, group] @ shift, inverse - inverse[:, group] @ shift
            left = left[~torch.isin(left, group)]
        return steps

    @torch.no_grad()
    def remove(self, groups: list[Tensor]) -> None:
        kept = torch.ones(self.last_layer.in_features, dtype=torch.bool)
        for group in groups:
            kept[group] = False
        covariance, mean = self.covariance(), self.input_sum.double() / self.count
        old = self.last_layer.weight.double()
        new = torch.linalg.solve(covariance[kept][:, kept], covariance[kept] @ old.T).T
        bias = self.last_layer.bias + old @ mean - new @ mean[kept]
        set_weights(self.last_layer, new.float(), bias.float())
        for layer in self.first_layers:
            set_weights(layer, layer.weight[kept], layer.bias[kept])


def prune(encoder: Encoder, share: float, backward_passes: Iterable[object]) -> None:
    """Keep about this share of the encoder's time. `backward_passes` runs the training loss on some texts."""
    blocks = []
    for layer in encoder.layers:
        attention = layer.attention.self
        projections = [attention.query, attention.key, attention.value]
        blocks.append(_Block(projections, layer.attention.output.dense, encoder.head_width))
        blocks.append(_Block([layer.intermediate.dense], layer.output.dense, None))
    hooks = [block.last_layer.register_forward_hook(block.record) for block in blocks]
    for _ in backward_passes:
        encoder.zero_grad()
    for hook in hooks:
        hook.remove()
    to_save = (1 - share) * sum(b.last_layer.in_features / b.step_width * b.step_time for b in blocks)
    waiting = [block.removals() for block in blocks]
    removed: list[list[Tensor]] = [[] for _ in blocks]
    while to_save > 0:
        cheapest = min(
            (index for index, steps in enumerate(waiting) if steps),
            key=lambda index: waiting[index][0][0] / blocks[index].step_time,
        )
        removed[cheapest].append(waiting[cheapest].pop(0)[1])
        to_save -= blocks[cheapest].step_time
    for block, groups in zip(blocks, removed, strict=True):
        block.remove(groups)
