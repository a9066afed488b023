"""The time and the disk that a new store takes, and the disk that a corpus then adds (Unix).

Each is measured from outside, after the command has exited. A file that the store shares with the starter
KB's cache takes no disk of its own, so the store is made beside that cache.
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sanaphor.ingest.starter import unpacked_starter
from training.data import json_lines

_NEW_STORE = "import sys; from sanaphor import Sanaphor; Sanaphor(sys.argv[1]).close()"


def python_seconds(*arguments: object) -> tuple[float, float]:
    """Run Python, and return its processor time and the time by the clock."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, started = used(), perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return used() - before, perf_counter() - started


def own_megabytes(store: Path) -> float:
    files = map(os.stat, store.rglob("*"))
    return sum(512 * file.st_blocks for file in files if file.st_nlink == 1) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="tne/dev.jsonl.gz", help="JSON lines, under SANAPHOR_DATA")
    corpus = parser.parse_args().corpus
    with TemporaryDirectory(dir=unpacked_starter().parent) as folder:
        store, texts = Path(folder, "store"), Path(folder, "texts")
        used, waited = python_seconds("-c", _NEW_STORE, store)
        empty = own_megabytes(store)
        print(f"A new store, with Python's start: {used:.2f} s ({waited:.2f} s by the clock), {empty:.2f} MB")
        texts.mkdir()
        rows = json_lines(corpus)
        for row in rows:
            (texts / f"{row['id']}.txt").write_text(row["text"], "utf-8")
        python_seconds("-m", "sanaphor", "annotate", texts, "--store", store)
        added, words = own_megabytes(store) - empty, sum(len(row["text"].split()) for row in rows)
        print(
            f"{len(rows):,} texts of {words:,} words add {added:.1f} MB, {1e6 * added / words:.0f} B a word"
        )


if __name__ == "__main__":
    main()
