"""Two workers against one on the Wikipedia sample, their memory, and the projected cost of a whole dump."""

import argparse
import statistics
import sys
import time
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from sanaphor.wikipedia.dump import Page, read_dump
from tests.wikipedia.dumps import export
from training.data import DATA

# Round figures. The words include lists and appendices, which are not annotated, so the projection errs high.
_WIKIPEDIA_ARTICLES = 7_000_000
_WIKIPEDIA_WORDS = 5_000_000_000


class Run(NamedTuple):
    seconds: float
    core_seconds: float
    megabytes: list[float]
    """Of all its processes together, through time."""
    shards: dict[str, bytes]


def annotate(dump: Path, jobs: int) -> Run:
    folder = dump.with_name(f"{dump.stem}-{jobs}")
    command = [
        sys.executable,
        "-m",
        "sanaphor",
        "annotate",
        str(dump),
        "-o",
        str(folder),
        "--jobs",
        str(jobs),
    ]
    started, before = time.perf_counter(), psutil.Process().cpu_times()
    process, megabytes = psutil.Popen(command), []
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            megabytes.append(sum(p.memory_info().rss for p in (process, *process.children())) / 1e6)
        time.sleep(0.2)
    seconds, after = time.perf_counter() - started, psutil.Process().cpu_times()
    if process.returncode:
        sys.exit("the command failed")
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, used, megabytes, {path.name: path.read_bytes() for path in folder.glob("[!.]*")})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=200)
    count = parser.parse_args().articles
    sample = chain.from_iterable(map(read_dump, sorted(DATA.glob("wikipedia/sample/*.bz2"))))
    pages: list[Page] = list(islice((page for page in sample if not page.redirect), count))
    lengths = [len(document.text.split()) for document in map(Page.parse, pages) if document]
    words = sum(lengths)
    with TemporaryDirectory() as folder:
        dump, tiny = Path(folder, "sample.xml"), Path(folder, "tiny.xml")
        dump.write_bytes(export({page.title: page.wikitext for page in pages}))
        tiny.write_bytes(export({"Ada King": "'''Ada King''' wrote. She died."}))
        # This also unpacks the starter KB, if need be, so the start is timed on the second run.
        annotate(tiny, 2)
        start, one, two = annotate(tiny, 1), annotate(dump, 1), annotate(dump, 2)

    print(f"{len(pages):,} pages, of which {len(lengths):,} are articles, with {words:,} words\n")
    print("| Workers | Seconds | Words/s | MB in each quarter of the run | Peak MB |\n|---|---|---|---|---|")
    for jobs, run in enumerate((one, two), 1):
        size, peak = len(run.megabytes), max(run.megabytes)
        quarters = (run.megabytes[size * n // 4 : size * (n + 1) // 4 + 1] for n in range(4))
        memory = ", ".join(f"{statistics.median(quarter):.0f}" for quarter in quarters)
        print(f"| {jobs} | {run.seconds:.1f} | {words / run.seconds:,.0f} | {memory} | {peak:.0f} |")
    steady = (one.seconds - start.seconds) / (two.seconds - start.seconds)
    print(f"\nTwo against one: {one.seconds / two.seconds:.2f}x; {steady:.2f}x without the start")
    print(f"The same bytes: {one.shards == two.shards}")
    scale = _WIKIPEDIA_WORDS / words
    print(
        f"English Wikipedia, taken as {_WIKIPEDIA_ARTICLES:,} articles of {_WIKIPEDIA_WORDS:,} words: "
        f"{(one.core_seconds - start.core_seconds) * scale / 3600:,.0f} core-hours, "
        f"{sum(map(len, one.shards.values())) * scale / 1e9:,.0f} GB"
    )


if __name__ == "__main__":
    main()
