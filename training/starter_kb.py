"""Rebuild the starter KB and the linker's topics: python -m training.starter_kb WORK

It learns from the Wikipedia sample and WordNet, keeps that in the folder WORK, and then adds the vital
articles and facts from data/kb. What the folder already holds is not learned again.
"""

import argparse
import lzma
from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse, serialize
from rich.progress import Progress

from sanaphor.ingest.learn import learn
from sanaphor.ingest.learn.layer import NAME_NODES
from sanaphor.ingest.starter import STARTER
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.models import BUILTIN_MODEL
from sanaphor.vocabulary import PREFIXES
from training.data import DATA
from training.overlap import ReportOnly
from training.starter.entries import Learned
from training.starter.extension import Extension
from training.starter.public_facts import public_facts, vital_titles
from training.starter.topics import extend_topics, learn_topics
from training.wikipedia import articles

# With two links, the KB would be too slow to unpack.
MIN_LINKS = 3


def write(quads: Iterable[Quad], path: Path) -> None:
    """Write compressed Turtle. The earlier file stays until the new one is whole."""
    partial = path.with_suffix(".partial")
    with lzma.open(partial, "wb") as file:
        serialize(quads, file, RdfFormat.TURTLE, prefixes={**PREFIXES, "name": NAME_NODES})
    partial.replace(path)


def learn_from_wikipedia(wordnet: Path, path: Path) -> None:
    report_only = ReportOnly(DATA)
    with Progress() as bars:
        bar = bars.add_task("Reading WordNet")
        quads = learn(
            sorted(DATA.glob("wikipedia/sample/*.xml.bz2")),
            wordnet=wordnet,
            skip=lambda article: report_only.shares_sentence(article.text),
            progress=lambda stage, done, total: bars.update(
                bar, description=stage, completed=done, total=total
            ),
            min_links=MIN_LINKS,
        )
        write(quads, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0")
    parser.add_argument("--output", type=Path, default=STARTER)
    parser.add_argument("--topics", type=Path, default=BUILTIN_MODEL / "linker" / "topics.npz")
    options = parser.parse_args()

    options.work.mkdir(parents=True, exist_ok=True)
    learned, topics = options.work / "learned.ttl.xz", options.work / "learned-topics.npz"
    if not learned.exists():
        learn_from_wikipedia(options.wordnet, learned)
    with lzma.open(learned) as file:
        quads = list(parse(file, RdfFormat.TURTLE, lenient=True))
    if not topics.exists():
        learn_topics(articles(for_the_linker=False), Learned(quads).redirects, topics)
    vital = vital_titles()
    extension = Extension(quads, vital, public_facts(Taxonomy(quads)), Topics(topics))
    extend_topics(topics, vital, extension, options.topics)
    write(extension.quads(), options.output)


if __name__ == "__main__":
    main()
