"""Decides whether `annotate` writes shards, and sums up such a run."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from sanaphor.cli.output import check_outside_stores, counted

if TYPE_CHECKING:
    from sanaphor.files.reading import Inputs


def shard_folder(documents: Inputs, output: Path | None, to: str | None, store: Path | None) -> Path | None:
    """Return the folder for the shards, or None if the options ask for another kind of output."""
    if output:
        is_implied = str(output) != "-" and (output.is_dir() or output.suffix in ("", ".shards"))
    else:
        is_implied = not store
    if to != "shards" and not (documents.has_dump and is_implied and not to):
        return None
    if store:
        raise ValueError(
            f"shards go into no store as they come; afterwards, use: documents add --store {store}"
        )
    if not documents.files:
        # Nothing tells one pipe from another, so a rerun would take another dump's shards for its own.
        raise ValueError(
            "shards cannot resume from standard input; name the file, or write with -o FILE.nq.gz"
        )
    folder = output or Path(f"{documents.files[0].name.partition('.')[0]}.shards")
    check_outside_stores(folder)
    return folder


def shard_summary(tally: Counter[str], folder: Path) -> str:
    summary = f"Wrote {counted(tally['written'], 'document')} to {folder}."
    if tally["skipped"]:
        summary += f" Skipped {counted(tally['skipped'], 'disambiguation page')}."
    if tally["done"]:
        summary += f" An earlier run had done {tally['done']:,}."
    if tally["failed"]:
        summary += f" {counted(tally['failed'], 'page')} failed: see {folder / 'failures-*.tsv'}."
    return summary
