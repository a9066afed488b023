"""Memory of `kb load` and speed of `annotate` as the KB grows, with projections for the full dumps (Linux).

Each copy of the benchmark KB has entities and names of its own; the taxonomies are not copied. The copies are
loaded on top of the first, uncompressed. Ten times takes about 20 GB in TMPDIR.
Annotation and the projections are in processor time.
"""

import argparse
import gzip
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.kb_load import DATA, cost_of, gigabytes, kb_files, load_cost, opened

# Estimates, but for Freebase's total: the files that `kb download dbpedia` fetches, and Freebase's English
# names, keys and useful types.
_DBPEDIA_LINES = 200e6
_FREEBASE_LINES, _FREEBASE_KEPT = 3.1e9, 200e6
_ANNOTATE_RUNS = 2
_UNWANTED_COPIES = 200


def copied(file: Path, number: int, folder: Path) -> tuple[Path, int]:
    """Return a copy about other entities, and its number of lines."""
    mark, lines = f"C{number}".encode(), 0
    path = folder / f"{number}-{file.stem}.ttl"
    with opened(file) as original, path.open("wb") as copy:
        while text := original.read(1 << 22) + original.readline():
            text = text.replace(b"dbpedia.org/resource/", b"dbpedia.org/resource/%s_" % mark)
            text = re.sub(rb"/ns/m\.(?!05zppz>|02zsn>)", b"/ns/m." + mark.lower(), text)
            if "genders" not in file.name:
                text = text.replace(b'> "', b'> "%s ' % mark).replace(b'\t"', b'\t"%s ' % mark)
            if file.name.startswith("yago"):
                text = re.sub(rb"(?m)^<", b"<%s_" % mark, text)
            copy.write(text)
            lines += text.count(b"\n")
    return path, lines


def annotate_seconds(store: Path, folder: Path, texts: int) -> float:
    files = sorted((DATA / "wikicoref" / "text").iterdir())[:texts]
    command = (
        "-m",
        "sanaphor",
        "annotate",
        *files,
        "--from",
        "text",
        "--kb",
        store,
        "-o",
        folder / "out.ttl",
    )
    return min(cost_of(*command).cpu_seconds for _ in range(_ANNOTATE_RUNS))


def seconds_per_unwanted_line(folder: Path) -> float:
    """Nearly all of this sample is left out, as most of Freebase is."""
    sample = (DATA / "dumps" / "freebase" / "freebase-rdf-head10k.nt").read_bytes()
    seconds = []
    for copies in (1, _UNWANTED_COPIES + 1):
        (dump := folder / "unwanted.gz").write_bytes(gzip.compress(sample, 1) * copies)
        seconds.append(load_cost([dump], folder / f"unwanted{copies}", "--no-starter").cpu_seconds)
    return (seconds[1] - seconds[0]) / (_UNWANTED_COPIES * sample.count(b"\n"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10, choices=range(2, 101), metavar="N")
    parser.add_argument("--lines", type=int, help="take only the first lines of each file")
    parser.add_argument("--texts", type=int, default=15, help="how many WikiCoref articles to annotate")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder, store = Path(name), Path(name, "store")
        files = kb_files(folder, arguments.lines)
        once, disk_once = load_cost(files, store), gigabytes(store)
        before = annotate_seconds(store, folder, arguments.texts)
        print(f"once: load {once}, {disk_once:.2f} GB; annotate {before:.1f} s", flush=True)

        facts = [file for file in files if file.suffix != ".owl" and "Taxonomy" not in file.name]
        copies = dict(copied(file, number, folder) for number in range(1, arguments.times) for file in facts)
        more, disk = load_cost(list(copies), store), gigabytes(store)
        after = annotate_seconds(store, folder, arguments.texts)
        print(f"{arguments.times} times: loading the rest {more}, {disk:.2f} GB; annotate {after:.1f} s")
        print(
            f"memory {more.megabytes / once.megabytes - 1:+.0%}, annotate {after / before - 1:+.0%}",
            flush=True,
        )

        lines, unwanted = sum(copies.values()), seconds_per_unwanted_line(folder)
        seconds, size = more.cpu_seconds / lines, (disk - disk_once) / lines
        print(f"per line: {seconds * 1e6:.1f} µs, {size * 1e9:.0f} bytes; left out: {unwanted * 1e6:.1f} µs")
        for source, total, kept in (
            ("DBpedia", _DBPEDIA_LINES, _DBPEDIA_LINES),
            ("Freebase", _FREEBASE_LINES, _FREEBASE_KEPT),
        ):
            hours = (kept * seconds + (total - kept) * unwanted) / 3600
            print(f"projected for {source}: {hours:.1f} h, {kept * size:.0f} GB")


if __name__ == "__main__":
    main()
