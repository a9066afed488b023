"""Write a trained network as the ONNX graphs that the product runs."""

import io
import shutil
import warnings
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import msgspec
import onnx
import torch
from onnx import TensorProto, helper
from torch import Tensor, nn

from sanaphor.analysis.builtin.pairs import FEATURES
from sanaphor.analysis.builtin.segments import Segments
from sanaphor.models import BUILTIN_MODEL
from training.model.description import DESCRIPTION
from training.model.encoder_graph import EncoderGraph
from training.model.example import Example
from training.model.network import WIDTH, Network, WordHeads, WordScores
from training.model.rounding import observed_inputs

_OPSET = 17
_WORDS_READ = 600


def export(
    network: Network,
    tokenizer_file: Path,
    folder: Path,
    corpora: dict[str, list[Example]],
    name: str = "builtin",
) -> None:
    """Write the network into `folder`. It reads a few of the examples, to learn the ranges of its values."""
    texts = [examples[0].excerpt(0, _WORDS_READ).segments for examples in corpora.values()]
    network.eval()
    folder.mkdir(parents=True, exist_ok=True)
    words, antecedents = _words_graph(network, texts), _antecedents_graph(network)
    onnx.save(words, folder / "words.onnx")
    onnx.save(antecedents, folder / "antecedents.onnx")
    shutil.copyfile(tokenizer_file, folder / "tokenizer.json")
    digest = sha256(words.SerializeToString() + antecedents.SerializeToString()).hexdigest()
    description = msgspec.structs.replace(DESCRIPTION, version=f"{name}-{digest[:12]}")
    (folder / "model.json").write_bytes(
        msgspec.json.format(msgspec.json.encode(description), indent=1) + b"\n"
    )
    # The shipped ones serve until they are trained again on this network.
    for file in BUILTIN_MODEL.rglob("*.json"):
        if not (copy := folder / file.relative_to(BUILTIN_MODEL)).exists():
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)


def _words_graph(network: Network, texts: Sequence[Segments]) -> onnx.ModelProto:
    graph = EncoderGraph(network, observed_inputs(network, texts))
    example = {"projected": torch.zeros(5, sum(network.words.sizes))}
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
        "words": torch.zeros(5, 3 * WIDTH),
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
