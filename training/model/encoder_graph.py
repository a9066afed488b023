"""The encoder as ONNX nodes, with its weights rounded to integers."""

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.model.network import Encoder, Network
from training.model.rounding import Inputs, packed_rows, rounded_rows

# Seven bits: with eight, processors that lack VNNI overflow when they add two products.
_WEIGHT_RANGE = 63
_MOST_INT8_EMBEDDINGS = 20_000_000
"""More than these take four bits each, which keeps the large model under git hosts' limit of 100 MB."""


class EncoderGraph:
    """Computes "vectors" for the words of a window, and "projected", which the heads split into scores.

    It names onnxruntime's fused operators outright, since its optimizer finds them only in graphs it knows.
    """

    def __init__(self, network: Network, inputs: dict[nn.Linear, Inputs]) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []
        self._inputs = inputs
        encoder = network.encoder
        x = self._add("Unsqueeze", self._embedded(encoder), np.array([0]))
        for layer in encoder.layers:
            x = self._layer(x, layer, layer.attention.self.query.out_features // encoder.head_width)
        x = self._add("Squeeze", x, np.array([0]))
        x = self._add("Add", self._add("Gather", x, "first_pieces"), self._add("Gather", x, "last_pieces"))
        if isinstance(encoder.narrow, nn.Linear):
            (x,) = self._linear(x, encoder.narrow)
        first, _, second = network.words.project
        (projected,) = self._linear(self._add("Gelu", *self._linear(x, first), fused=True), second)
        self.nodes += [
            helper.make_node("Identity", [a], [b]) for a, b in ((x, "vectors"), (projected, "projected"))
        ]

    def _embedded(self, encoder: Encoder) -> str:
        embeddings = encoder.embeddings
        table = embeddings.word_embeddings.weight
        places = embeddings.position_embeddings.weight[encoder.first_position :]
        places = places + embeddings.token_type_embeddings.weight[0]
        if table.numel() > _MOST_INT8_EMBEDDINGS:
            rows, scales = packed_rows(table - table.mean(dim=0))
            x, places = self._unpacked(self._add("Gather", rows, "pieces")), places + table.mean(dim=0)
        else:
            rows, scales = rounded_rows(table, 127)
            x = self._add("Cast", self._add("Gather", rows, "pieces"), to=TensorProto.FLOAT)
        x = self._add("Mul", x, self._add("Gather", scales[:, None], "pieces"))
        x = self._add("Add", x, self._add("Gather", encoder.shapes.weight, "shapes"))
        places = self._add("Slice", places, np.array([0]), self._add("Shape", "pieces"))
        return self._add_and_normalize(x, places, embeddings.LayerNorm)

    def _unpacked(self, rows: str) -> str:
        high = self._add("BitShift", rows, np.array(4, np.uint8), direction="RIGHT")
        both = self._add("Concat", high, self._add("Mod", rows, np.array(16, np.uint8)), axis=1)
        return self._add("Sub", self._add("Cast", both, to=TensorProto.FLOAT), np.array(7.5, np.float32))

    def _layer(self, x: str, layer: nn.Module, heads: int) -> str:
        attention = layer.attention
        projected = self._linear(x, attention.self.query, attention.self.key, attention.self.value)
        attended = self._add("MultiHeadAttention", *projected, fused=True, num_heads=heads)
        x = self._add_and_normalize(
            *self._linear(attended, attention.output.dense), x, attention.output.LayerNorm
        )
        inner = self._add("Gelu", *self._linear(x, layer.intermediate.dense), fused=True)
        return self._add_and_normalize(*self._linear(inner, layer.output.dense), x, layer.output.LayerNorm)

    def _linear(self, x: str, *layers: nn.Linear) -> list[str]:
        """Return the output of each layer for the one input."""
        inputs, divisors = self._inputs.get(layers[0]), torch.ones(layers[0].in_features)
        if inputs and inputs.divisors is not None:
            divisors = inputs.divisors
            x = self._add("Mul", x, 1 / divisors)
        outputs = []
        for layer in layers:
            rows, scales = rounded_rows(layer.weight * divisors, _WEIGHT_RANGE)
            # The bias takes up what the rounding changes for the mean input.
            error = layer.weight - torch.from_numpy(rows * scales[:, None]) / divisors
            bias = layer.bias + error @ inputs.mean if inputs else layer.bias
            outputs.append(self._add("DynamicQuantizeMatMul", x, rows.T.copy(), scales, "", bias, fused=True))
        return outputs

    def _add_and_normalize(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        total = self._add("Add", x, skip)
        return self._add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def _add(
        self,
        operator: str,
        *inputs: str | Tensor | np.ndarray,
        fused: bool = False,
        **attributes: float | str,
    ) -> str:
        names = [x if isinstance(x, str) else self._weight(x) for x in inputs]
        output = f"encoder{len(self.nodes)}"
        domain = "com.microsoft" if fused else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _weight(self, values: Tensor | np.ndarray) -> str:
        array = values.detach().numpy() if isinstance(values, Tensor) else values
        self.weights.append(numpy_helper.from_array(array, f"weight{len(self.weights)}"))
        return self.weights[-1].name
