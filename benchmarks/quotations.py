"""The share of PolNeAR's quotations that get the right speaker: `python -m benchmarks.quotations [HALF]`.

The articles are sorted by name. The first, third, fifth... are for choosing, and the others for the report.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.intervals import with_interval
from sanaphor import Document, Sanaphor
from sanaphor.document import Span
from training.data import DATA, text_of

HALVES = ("choosing", "report")
_MARKS = tuple("\"“”'‘`")


class Attribution(NamedTuple):
    content: Span
    source: Span


def articles(half: str) -> Iterator[tuple[str, list[Attribution]]]:
    folder = DATA / "polnear" / "dev"
    for path in sorted((folder / "text").iterdir())[HALVES.index(half) :: 2]:
        # A few articles were labelled more than once. The first file counts.
        labels = min((folder / "attributions").glob(f"{path.stem}_*.ann"))
        text = text_of(path)
        yield text, [found for found in _attributions(labels) if text.startswith(_MARKS, found.content[0])]


def _attributions(path: Path) -> Iterator[Attribution]:
    """Yield each attribution that has a marked source, with the first part of its content."""
    rows = [line.split("\t") for line in text_of(path).splitlines() if "\t" in line]
    spans = {row[0]: tuple(map(int, re.findall(r"\d+", row[1])[:2])) for row in rows if row[0][0] == "T"}
    for row in rows:
        parts = [part.split(":") for part in row[1].split()] if row[0][0] == "E" else []
        contents, sources = (
            [spans[name] for role, name in parts if role.startswith(wanted)]
            for wanted in ("Content", "Source")
        )
        if contents and sources:
            yield Attribution(min(contents), min(sources))


def outcome(document: Document, gold: Attribution) -> str:
    """Judge the quotation that opens the content. The source is the mention that shares most of its span."""
    quotations = (
        q for q in document.quotations if q.kind == "quotation" and q.begin <= gold.content[0] + 1 < q.end
    )
    if not (quotation := min(quotations, key=lambda q: q.end - q.begin, default=None)):
        return "not found"
    if not quotation.speaker:
        return "no speaker"
    source = max(document.mentions, key=lambda mention: _overlap(mention.span, gold.source))
    is_right = _overlap(source.span, gold.source) > 0 and source in quotation.speaker.mentions
    return "right" if is_right else "wrong"


def _overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", nargs="?", choices=HALVES, default="report")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    half, counts = arguments.half, []
    with Sanaphor(model=arguments.model) as nlp:
        for text, attributions in articles(half):
            document = nlp.annotate(text)
            counts.append(Counter(outcome(document, gold) for gold in attributions))
    print(
        f"PolNeAR, {half} half: {sum(count.total() for count in counts)} quotations in {len(counts)} articles"
    )
    for name in ("right", "wrong", "no speaker", "not found"):

        def share(sample: Sequence[Counter], name: str = name) -> float:
            return 100 * sum(count[name] for count in sample) / sum(count.total() for count in sample)

        print(f"{name}: {with_interval(share, counts)}")


if __name__ == "__main__":
    main()
