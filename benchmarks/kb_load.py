"""Time and peak memory of `kb load`, against pyoxigraph's bare bulk load of the same files (Linux)."""

import argparse
import bz2
import gzip
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import pyoxigraph as ox

DATA = Path(os.environ.get("SANAPHOR_DATA", Path(__file__).parents[2] / "shared" / "data"))


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), {self.megabytes:.0f} MB"


def cost_of(*arguments: object) -> Cost:
    """Run Python with these arguments."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the command failed")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def load_cost(files: list[Path], store: Path, *options: str) -> Cost:
    # The starter KB is unpacked once for all stores, so that is no part of a load.
    cost_of("-c", "from sanaphor.ingest.starter import unpacked_starter; unpacked_starter()")
    return cost_of("-m", "sanaphor", "kb", "load", *files, "--store", store, *options)


def opened(path: Path, mode: str = "rb") -> IO[bytes]:
    return {".bz2": bz2.open, ".gz": gzip.open}.get(path.suffix, open)(path, mode)


def kb_files(folder: Path, lines: int | None) -> list[Path]:
    """The benchmark KB, or the first lines of each of its files, written into the folder."""
    files = sorted((DATA / "kb").glob("*/*"))
    if lines is None:
        return files
    for file in files:
        with opened(file) as whole, opened(folder / file.name, "wb") as part:
            part.writelines(whole if file.suffix == ".owl" else islice(whole, lines))
    return [folder / file.name for file in files]


def gigabytes(store: Path) -> float:
    return sum(file.stat().st_size for file in store.rglob("*")) / 1e9


def bare_load(folder: str, *files: str) -> None:
    store = ox.Store(folder)
    for file in map(Path, files):
        if file.suffix == ".owl":
            syntax = ox.RdfFormat.RDF_XML
        else:
            syntax = ox.RdfFormat.TURTLE if file.name.startswith("yago") else ox.RdfFormat.N_TRIPLES
        store.bulk_load(opened(file), syntax)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, help="take only the first lines of each file")
    parser.add_argument("--store", type=Path, help="keep the loaded store here")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        files, store = kb_files(folder, arguments.lines), arguments.store or folder / "store"
        code = "import sys, benchmarks.kb_load as b; b.bare_load(*sys.argv[1:])"
        bare = cost_of("-c", code, folder / "bare", *files)
        print(f"bare bulk_load: {bare}, {gigabytes(folder / 'bare'):.2f} GB on disk", flush=True)
        ours = load_cost(files, store)
        print(f"kb load:        {ours}, {gigabytes(store):.2f} GB on disk")
        print(f"ratio: {ours.seconds / bare.seconds:.1f} ({ours.cpu_seconds / bare.cpu_seconds:.1f} in CPU)")


if __name__ == "__main__":
    main()
