"""What the commands that train a network have in common."""

import argparse
from pathlib import Path

import torch


def start_run(parser: argparse.ArgumentParser, name: str) -> argparse.Namespace:
    """Add `--run`, read the arguments, make the folder for checkpoints, and set torch up."""
    parser.add_argument(
        "--run", type=Path, default=Path("training/runs", name), help="folder for checkpoints"
    )
    arguments = parser.parse_args()
    arguments.run.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    # `fit` forks a process for each core, and torch's threads do not survive a fork.
    torch.set_num_threads(1)
    return arguments
