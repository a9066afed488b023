"""Load an exported model back into torch, so that training can go on from a model that shipped."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from training.model.network import Network, set_weights


@torch.no_grad()
def restore(network: Network, folder: Path) -> Network:
    """Fill a network of the default model's kind. The weights keep the rounding of int8."""
    graph = _WordsGraph(folder)
    encoder, embeddings = network.encoder, network.encoder.embeddings
    (rows,), (scales,), (shapes,) = graph.constants("Gather")
    embeddings.word_embeddings.weight.copy_(rows * scales)
    encoder.shapes.weight.copy_(shapes)
    embeddings.position_embeddings.weight.copy_(graph.constants("Slice")[0][0])
    embeddings.token_type_embeddings.weight.zero_()
    modules = [embeddings.LayerNorm, *encoder.layers.modules()]
    linears = [module for module in modules if isinstance(module, nn.Linear)]
    for linear, stored in zip(linears, graph.linears()[:-2], strict=True):
        set_weights(linear, *stored)
    norms = [module for module in modules if isinstance(module, nn.LayerNorm)]
    for norm, (weight, bias) in zip(norms, graph.constants("LayerNormalization"), strict=True):
        norm.load_state_dict({"weight": weight, "bias": bias})
    return restore_heads(network, folder)


@torch.no_grad()
def restore_heads(network: Network, folder: Path) -> Network:
    """Fill all but the encoder, from any model. That is enough for a teacher whose ONNX gives the vectors."""
    graph = _WordsGraph(folder)
    first, _, second = network.words.project
    for linear, stored in zip((first, second), graph.linears()[-2:], strict=True):
        set_weights(linear, *stored)
    for name in ("governors", "mentions", "names"):
        getattr(network.words, name).bias.copy_(graph.weights[f"heads.{name}.bias"])
    weights = _weights(onnx.load(folder / "antecedents.onnx").graph)
    # The exporter renames and transposes some matrices. No two of those have one shape.
    renamed = {weight.T.shape: weight.T for name, weight in weights.items() if name.startswith("onnx::")}
    for name, parameter in network.antecedents.named_parameters():
        parameter.copy_(weights[name] if name in weights else renamed[parameter.shape])
    return network


class _WordsGraph:
    def __init__(self, folder: Path) -> None:
        graph = onnx.load(folder / "words.onnx").graph
        self.weights = _weights(graph)
        self._nodes = {node.output[0]: node for node in graph.node if node.output[0].startswith("encoder")}

    def constants(self, operator: str) -> list[list[Tensor]]:
        """Return the constant inputs of each node of this kind that has some."""
        nodes = (node for node in self._nodes.values() if node.op_type == operator)
        return [found for node in nodes if (found := self._constants_of(node))]

    def linears(self) -> list[tuple[Tensor, Tensor]]:
        """Return the weight and the bias of each linear layer, with the smoothing of its inputs undone."""
        found = []
        for node in self._nodes.values():
            if node.op_type == "DynamicQuantizeMatMul":
                columns, scales, bias = self._constants_of(node)
                before = self._nodes[node.input[0]]
                smoothing = self._constants_of(before)[0] if before.op_type == "Mul" else 1
                found.append(((columns * scales).T * smoothing, bias))
        return found

    def _constants_of(self, node: onnx.NodeProto) -> list[Tensor]:
        return [self.weights[name] for name in node.input if name in self.weights]


def _weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    return {weight.name: torch.tensor(numpy_helper.to_array(weight)) for weight in graph.initializer}
