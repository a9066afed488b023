"""Train the built-in model and export it: `python -m training.model`."""

import argparse
from pathlib import Path

import torch
from transformers import AutoTokenizer

from sanaphor.analysis.windows import Windower
from sanaphor.models import BUILTIN_MODEL
from training.model.export import export
from training.model.fit import fit
from training.model.network import ENCODER, Network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=BUILTIN_MODEL, help="folder for the ONNX model")
    parser.add_argument(
        "--run", type=Path, default=Path("training/runs/model"), help="folder for checkpoints"
    )
    parser.add_argument("--steps", type=int, default=5400)
    arguments = parser.parse_args()
    arguments.run.mkdir(parents=True, exist_ok=True)
    tokenizer_file = arguments.run / "tokenizer.json"
    AutoTokenizer.from_pretrained(ENCODER).backend_tokenizer.save(str(tokenizer_file), pretty=False)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = Network()
    fit(network, Windower(tokenizer_file), arguments.run / "checkpoint.pt", arguments.steps)
    export(network, tokenizer_file, arguments.output)


if __name__ == "__main__":
    main()
