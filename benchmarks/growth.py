"""Looks for input on which a reader, or the search for speech, takes more than linear time.

A few pieces of a good file are repeated many times, and then four times as many. Linear time gives a ratio of
4 between the two, and quadratic time 16. The table has the worst ratio for each file.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.responses import print_row
from sanaphor import read
from sanaphor.analysis.speech.structure import with_speech
from tests.formats.mutations import PIECE, good_files, saved

_BYTES = 6_000
# Shorter times are mostly noise.
_LEAST_SECONDS = 0.03


def seconds(name: str, files: dict[str, bytes], folder: Path) -> float:
    for part, content in saved(name, files).items():
        (folder / part).parent.mkdir(exist_ok=True)
        (folder / part).write_bytes(content)
    started = time.process_time()
    with suppress(ValueError):
        for document in read(folder / name, warn=lambda _: None):
            if name.endswith(".txt"):
                with_speech(document)
    return time.process_time() - started


def ratios(name: str, files: dict[str, bytes], folder: Path, rounds: int) -> Iterator[tuple[float, bytes]]:
    random = Random(name)
    seconds(name, files, folder)
    for _ in range(rounds):
        victim = random.choices(list(files), [len(content) for content in files.values()])[0]
        by_lines = random.random() < 0.3
        pieces = files[victim].splitlines(keepends=True) if by_lines else PIECE.findall(files[victim])
        begin = random.randrange(len(pieces))
        end = begin + random.randint(1, 3)
        before, unit, after = (b"".join(part) for part in (pieces[:begin], pieces[begin:end], pieces[end:]))
        count = _BYTES // len(unit) + 1
        if (
            long := seconds(name, files | {victim: before + unit * count * 4 + after}, folder)
        ) > _LEAST_SECONDS:
            yield long / seconds(name, files | {victim: before + unit * count + after}, folder), unit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="names of the fuzz tests' files; by default all")
    parser.add_argument("--rounds", type=int, default=100)
    options, good = parser.parse_args(), good_files()
    print_row("File", "Worst ratio", "Repeated")
    with TemporaryDirectory() as folder:
        for name in options.files or good:
            ratio, unit = max(ratios(name, good[name], Path(folder), options.rounds), default=(0, b""))
            print_row(name, *((f"{ratio:.1f}", repr(unit[:40])) if ratio else ("too quick to tell", "")))


if __name__ == "__main__":
    main()
