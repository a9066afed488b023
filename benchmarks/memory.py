"""The memory of one `sanaphor annotate` command as it works through many short texts.

Each text is the first dozen words of a sentence of Wikipedia. Only a few come from each article, so new names
keep arriving.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.responses import print_row
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.wikitext import parse_article
from training.data import DATA

_FROM_EACH_ARTICLE = 20
_CHARACTERS_PARSED = 12_000
_WORDS = 12
_PARTS = 10


def sentences() -> Iterator[str]:
    for page in chain.from_iterable(map(read_dump, sorted(DATA.glob("wikipedia/sample/*.bz2")))):
        if not page.redirect:
            text = parse_article(page.title, page.wikitext[:_CHARACTERS_PARSED]).text
            found = (s for s in re.split(r"(?<=[a-z]\.) (?=[A-Z])|\n", text) if len(s) > 40)
            yield from (" ".join(s.split()[:_WORDS]) for s in islice(found, _FROM_EACH_ARTICLE))


def megabytes_after_each_text(*arguments: object) -> list[float]:
    command = [sys.executable, "-m", "sanaphor", "annotate", *map(str, arguments), "--to", "turtle"]
    megabytes = []
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        for line in process.stdout:
            if b"nif:isString" in line:
                megabytes.append(process.memory_info().rss / 1e6)
    if process.returncode:
        sys.exit("the command failed")
    return megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=50_000)
    parser.add_argument("--store", action="store_true", help="also keep the documents in a new store")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        file = Path(folder, "texts.jsonl")
        file.write_text("".join(json.dumps({"text": s}) + "\n" for s in islice(sentences(), options.texts)))
        megabytes = megabytes_after_each_text(file, *["--store", Path(folder, "store")] * options.store)
    print_row("Texts", "Peak MB")
    for part in range(_PARTS):
        start, stop = (len(megabytes) * n // _PARTS for n in (part, part + 1))
        print_row(f"{start + 1:,} to {stop:,}", f"{max(megabytes[start:stop]):.0f}")


if __name__ == "__main__":
    main()
