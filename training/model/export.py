"""Write a trained network as the ONNX graphs that the product runs."""

import io
import shutil
import warnings
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from sanaphor.analysis.builtin.pairs import FEATURES
from sanaphor.models import BUILTIN_MODEL
from training.model.description import DESCRIPTION
from training.model.network import Network, WordHeads, WordScores

_OPSET = 17
# Seven bits: with eight, processors that lack VNNI overflow when they add two products.
_WEIGHT_RANGE = 63


def export(network: Network, tokenizer_file: Path, folder: Path) -> None:
    network.eval()
    folder.mkdir(parents=True, exist_ok=True)
    words, antecedents = _words_graph(network), _antecedents_graph(network)
    onnx.save(words, folder / "words.onnx")
    onnx.save(antecedents, folder / "antecedents.onnx")
    shutil.copyfile(tokenizer_file, folder / "tokenizer.json")
    digest = sha256(words.SerializeToString() + antecedents.SerializeToString()).hexdigest()
    description = msgspec.structs.replace(DESCRIPTION, version=f"builtin-{digest[:12]}")
    (folder / "model.json").write_bytes(
        msgspec.json.format(msgspec.json.encode(description), indent=1) + b"\n"
    )
    # The shipped ones serve until they are trained again on this network.
    for part in BUILTIN_MODEL.iterdir():
        if not (folder / part.name).exists():
            (shutil.copytree if part.is_dir() else shutil.copyfile)(part, folder / part.name)


class _Graph:
    """Names onnxruntime's fused operators outright; its optimizer finds them only in graphs that it knows."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def add(
        self, operator: str, *inputs: str | Tensor | np.ndarray, fused: bool = False, **attributes: float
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

    def linear(self, x: str, layer: nn.Linear) -> str:
        rows, scales = _quantized(layer.weight, _WEIGHT_RANGE)
        return self.add("DynamicQuantizeMatMul", x, rows.T.copy(), scales, "", layer.bias, fused=True)

    def add_and_normalize(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        total = self.add("Add", x, skip)
        return self.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)


def _quantized(matrix: Tensor, limit: int) -> tuple[np.ndarray, np.ndarray]:
    scales = matrix.detach().abs().amax(dim=1).clamp(min=1e-8) / limit
    return (matrix.detach() / scales[:, None]).round().to(torch.int8).numpy(), scales.numpy()


def _words_graph(network: Network) -> onnx.ModelProto:
    encoder, embeddings, graph = network.encoder, network.encoder.embeddings, _Graph()
    rows, scales = _quantized(embeddings.word_embeddings.weight, 127)
    x = graph.add("Cast", graph.add("Gather", rows, "pieces"), to=TensorProto.FLOAT)
    x = graph.add("Mul", x, graph.add("Gather", scales[:, None], "pieces"))
    x = graph.add("Add", x, graph.add("Gather", encoder.shapes.weight, "shapes"))
    places = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    places = graph.add("Slice", places, np.array([0]), graph.add("Shape", "pieces"))
    x = graph.add("Unsqueeze", graph.add_and_normalize(x, places, embeddings.LayerNorm), np.array([0]))
    for layer in encoder.layers:
        attention = layer.attention
        projections = (attention.self.query, attention.self.key, attention.self.value)
        projected = [graph.linear(x, projection) for projection in projections]
        attended = graph.add("MultiHeadAttention", *projected, fused=True, num_heads=encoder.heads)
        x = graph.add_and_normalize(
            graph.linear(attended, attention.output.dense), x, attention.output.LayerNorm
        )
        inner = graph.add("Gelu", graph.linear(x, layer.intermediate.dense), fused=True)
        x = graph.add_and_normalize(graph.linear(inner, layer.output.dense), x, layer.output.LayerNorm)
    x = graph.add("Squeeze", x, np.array([0]))
    x = graph.add("Add", graph.add("Gather", x, "first_pieces"), graph.add("Gather", x, "last_pieces"))
    first, _, second = network.words.project
    projected = graph.linear(graph.add("Gelu", graph.linear(x, first), fused=True), second)
    graph.nodes += [
        helper.make_node("Identity", [a], [b]) for a, b in ((x, "vectors"), (projected, "projected"))
    ]

    example = {"projected": torch.zeros(5, second.out_features)}
    model = _traced(_Scoring(network.words), example, list(WordScores._fields))
    nodes = [*graph.nodes, *model.graph.node]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [None])
        for name in ("pieces", "shapes", "first_pieces", "last_pieces")
    ]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])
        for name in ("vectors", *WordScores._fields)
    ]
    whole = helper.make_graph(nodes, "words", inputs, outputs, [*graph.weights, *model.graph.initializer])
    opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(whole, opset_imports=opsets, ir_version=model.ir_version)


class _Scoring(nn.Module):
    def __init__(self, heads: WordHeads) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, projected: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.heads.score(projected))


def _antecedents_graph(network: Network) -> onnx.ModelProto:
    example = {
        "words": torch.zeros(5, 3 * network.encoder.width),
        "lengths": torch.zeros(5, dtype=torch.int64),
        "likelihoods": torch.zeros(5),
        "anaphors": torch.arange(4),
        "antecedents": torch.zeros(4, 3, dtype=torch.int64),
        "features": torch.zeros(4, 3, FEATURES, dtype=torch.uint8),
    }
    return _traced(network.antecedents, example, ["scores"], also_free=("antecedents", "features"))


def _traced(
    module: nn.Module, example: dict[str, Tensor], outputs: list[str], also_free: tuple[str, ...] = ()
) -> onnx.ModelProto:
    """Export with the first axis of each input left free, and the second of those in `also_free`."""
    axes = {name: [0, 1] if name in also_free else [0] for name in example}
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            file,
            input_names=list(example),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())
