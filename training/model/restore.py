"""Load an exported model back into torch, so that training can go on from a model that shipped."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from training.model.network import Network


@torch.no_grad()
def restore(network: Network, folder: Path) -> Network:
    """Fill `network`, which must have the model's shape. The weights keep the rounding of int8."""
    _restore_words(network, onnx.load(folder / "words.onnx").graph)
    scorer = network.antecedents
    weights = _weights(onnx.load(folder / "antecedents.onnx").graph)
    # The exporter renames and transposes some matrices. No two of those have one shape.
    renamed = {weight.T.shape: weight.T for name, weight in weights.items() if name.startswith("onnx::")}
    for name, parameter in scorer.named_parameters():
        parameter.copy_(weights[name] if name in weights else renamed[parameter.shape])
    return network


def _restore_words(network: Network, graph: onnx.GraphProto) -> None:
    weights, encoder, embeddings = _weights(graph), network.encoder, network.encoder.embeddings

    def inputs(operator: str) -> list[list[Tensor]]:
        nodes = (
            node for node in graph.node if node.op_type == operator and node.output[0].startswith("encoder")
        )
        return [
            found for node in nodes if (found := [weights[name] for name in node.input if name in weights])
        ]

    (rows,), (scales,), (shapes,) = inputs("Gather")
    embeddings.word_embeddings.weight.copy_(rows * scales)
    encoder.shapes.weight.copy_(shapes)
    embeddings.position_embeddings.weight.copy_(inputs("Slice")[0][0])
    embeddings.token_type_embeddings.weight.zero_()
    modules = [embeddings.LayerNorm, *encoder.layers.modules(), *network.words.project]
    linears = [module for module in modules if isinstance(module, nn.Linear)]
    for linear, (columns, scales, bias) in zip(linears, inputs("DynamicQuantizeMatMul"), strict=True):
        linear.load_state_dict({"weight": (columns * scales).T, "bias": bias})
    norms = [module for module in modules if isinstance(module, nn.LayerNorm)]
    for norm, (weight, bias) in zip(norms, inputs("LayerNormalization"), strict=True):
        norm.load_state_dict({"weight": weight, "bias": bias})
    for name in ("governors", "mentions", "names"):
        getattr(network.words, name).bias.copy_(weights[f"heads.{name}.bias"])


def _weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    return {weight.name: torch.tensor(numpy_helper.to_array(weight)) for weight in graph.initializer}
