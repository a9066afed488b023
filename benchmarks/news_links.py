"""Precision, recall and calibration of the links of names in news: python -m benchmarks.news_links

The gold names entities by Wikidata's label. A link is right if that label is its title (a qualifier, case,
accents and punctuation aside), or is a redirect to it in the KB. A name is a gold mention with a capital that
is no coreference. Each of our linked names is judged by the gold mention that it overlaps most, and is wrong
if that is unknown, is another entity, is already taken, or if there is none.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import sanaphor
from benchmarks.responses import print_row
from sanaphor.document import Document, Span
from sanaphor.ingest.names import spelling_key
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.spellings import unqualified
from sanaphor.wikipedia.titles import title_of
from training.data import json_lines

BINS = 10


def calibration_error(judged: list[tuple[float, bool]]) -> float:
    """Return the mean gap between confidence and accuracy, over ten bins of equal width."""
    confidence, right = np.array(judged, float).T
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(judged))


def is_named(entity: str, label: str, kb: LocalKB) -> bool:
    title = title_of(entity) or ""
    if spelling_key(label) in (spelling_key(title), spelling_key(unqualified(title))):
        return True
    return any(c.exact and c.entity == entity for c in kb.candidates([label]).get(label, ()))


def gold_mentions(row: dict) -> dict[Span, str | None]:
    """Return each gold mention with its entity's label, or None if that is unknown."""
    begin, end = row["evaluation_span"]
    return {
        tuple(label["span"]): label["name"] if label["entity_id"][1:].isdigit() else None
        for label in row["labels"]
        if not label.get("coref") and begin <= label["span"][0] and label["span"][1] <= end
    }


def judged_links(row: dict, document: Document, kb: LocalKB) -> Iterator[tuple[float, bool, Span | None]]:
    """Yield each link's confidence, whether it is right, and the gold mention that it was judged by."""
    gold, (begin, end), taken = gold_mentions(row), row["evaluation_span"], set()
    for (first, last), mention in {m.name: m for m in document.mentions if m.name and m.entity}.items():
        if begin <= first and last <= end:
            shared = {
                (b, e): (min(e, last) - max(b, first)) / (max(e, last) - min(b, first)) for b, e in gold
            }
            span = max((span for span in shared if shared[span] > 0), key=shared.get, default=None)
            is_right = bool(gold.get(span)) and span not in taken and is_named(mention.entity, gold[span], kb)
            taken |= {span} if is_right else set()
            yield mention.confidence, is_right, span


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    print_row("Set", "Links", "Precision", "Recall", "Calibration error")
    with sanaphor.Sanaphor(kb=parser.parse_args().kb) as nlp:
        kb = LocalKB(nlp.store.database)
        for name in ("news-fair", "msnbc"):
            judged, found, names = [], 0, 0
            for row in json_lines(f"linking/{name}.jsonl"):
                links = list(judged_links(row, nlp.annotate(row["text"]), kb))
                known = {
                    s
                    for s, label in gold_mentions(row).items()
                    if label and not row["text"][slice(*s)].islower()
                }
                judged += [link[:2] for link in links]
                found, names = (
                    found + sum(right and span in known for _, right, span in links),
                    names + len(known),
                )
            precision = 100 * np.mean([right for _, right in judged])
            print_row(
                name,
                len(judged),
                f"{precision:.1f}",
                f"{100 * found / names:.1f}",
                f"{calibration_error(judged):.3f}",
            )


if __name__ == "__main__":
    main()
