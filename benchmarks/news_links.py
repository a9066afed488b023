"""Precision, recall and calibration of the links of names in news: python -m benchmarks.news_links

The gold names entities by Wikidata's label. A link is right if that label is its title (a qualifier, case,
accents and punctuation aside), or is a redirect to it in the KB. Each of our linked names is judged by the
gold mention that it overlaps most, and is wrong if that is unknown or another entity, or if there is none.
Recall is of the gold's known names: the mentions that begin with a capital, and are no coreference, no option
and no part of another. Where the gold allows a mention's parts in its place, linking all of those finds it.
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


def judged_links(row: dict, document: Document, kb: LocalKB) -> Iterator[tuple[float, bool, int | None]]:
    """Yield each link's confidence, whether it is right, and the id of the gold mention that judged it."""
    begin, end = row["evaluation_span"]
    for (first, last), mention in {m.name: m for m in document.mentions if m.name and m.entity}.items():
        if begin <= first and last <= end:
            overlaps = [(_overlap((first, last), label["span"]), label) for label in row["labels"]]
            most = max((share for share, _ in overlaps), default=0)
            # The gold may allow several entities for one span.
            labels = [label for share, label in overlaps if share == most > 0 and _is_known(label)]
            right = [label["id"] for label in labels if is_named(mention.entity, label["name"], kb)]
            yield mention.confidence, bool(right), min(right, default=None)


def found_names(row: dict, linked: set[int | None]) -> Iterator[bool]:
    """Yield whether each of the gold's known names is found, given the ids of those linked rightly."""

    def is_name(label: dict) -> bool:
        is_required = not (label.get("coref") or label.get("optional"))
        return is_required and _is_known(label) and row["text"][label["span"][0]].isupper()

    def is_found(label: dict) -> bool:
        parts = [part for part in row["labels"] if part["id"] in label.get("children", ()) and is_name(part)]
        return label["id"] in linked or (bool(parts) and all(map(is_found, parts)))

    return (is_found(label) for label in row["labels"] if is_name(label) and label.get("parent") is None)


def _is_known(label: dict) -> bool:
    return label["entity_id"][1:].isdigit()


def _overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    print_row("Set", "Links", "Precision", "Recall", "Calibration error")
    with sanaphor.Sanaphor(kb=parser.parse_args().kb) as nlp:
        kb = LocalKB(nlp.store.database)
        for name in ("news-fair", "msnbc"):
            judged, found = [], []
            for row in json_lines(f"linking/{name}.jsonl"):
                links = list(judged_links(row, nlp.annotate(row["text"]), kb))
                judged += [link[:2] for link in links]
                found += found_names(row, {label for *_, label in links})
            precision, recall = (f"{100 * np.mean(of):.1f}" for of in ([right for _, right in judged], found))
            print_row(name, len(judged), precision, recall, f"{calibration_error(judged):.3f}")


if __name__ == "__main__":
    main()
