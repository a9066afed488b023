"""Rebuild the starter KB from the Wikipedia sample and WordNet: python -m training.starter_kb"""

import argparse
import lzma
from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, serialize
from rich.progress import Progress

from sanaphor.ingest.learn import learn
from sanaphor.ingest.learn.layer import NAME_NODES
from sanaphor.resources import TRIPLESTORE
from sanaphor.vocabulary import PREFIXES
from training.data import DATA
from training.overlap import ReportOnly

# With two links, the KB would be too slow to unpack.
MIN_LINKS = 3


def write(quads: Iterable[Quad], path: Path) -> None:
    """Write compressed Turtle. The earlier file stays until the new one is whole."""
    partial = path.with_suffix(".partial")
    with lzma.open(partial, "wb") as file:
        serialize(quads, file, RdfFormat.TURTLE, prefixes={**PREFIXES, "name": NAME_NODES})
    partial.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's folder"
    )
    parser.add_argument("--output", type=Path, default=TRIPLESTORE / "starter.ttl.xz")
    options = parser.parse_args()

    report_only = ReportOnly(DATA)
    with Progress() as bars:
        bar = bars.add_task("Reading WordNet")
        quads = learn(
            sorted(DATA.glob("wikipedia/sample/*.xml.bz2")),
            wordnet=options.wordnet,
            skip=lambda article: report_only.shares_sentence(article.text),
            progress=lambda stage, done, total: bars.update(
                bar, description=stage, completed=done, total=total
            ),
            min_links=MIN_LINKS,
        )
        write(quads, options.output)


if __name__ == "__main__":
    main()
