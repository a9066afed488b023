"""Pronouns as a reader sees them: right, wrong or unresolved, and how well their confidences are calibrated.

A pronoun counts if its gold chain has a person's name. It is right if most names in its cluster are that
person's, wrong if they are another's, and unresolved if its cluster has none.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.intervals import with_interval
from benchmarks.responses import print_row
from sanaphor import Document, Sanaphor
from sanaphor.english import PRONOUNS
from training.gold_chains import GoldChains, choosing_sets, report_sets

_BINS = 10


class Outcome(NamedTuple):
    subject: str
    verdict: str
    confidence: float | None
    begin: int


def outcomes(key: Document, response: Document) -> Iterator[Outcome]:
    gold = GoldChains(key, response)
    named = gold.named_people()
    cluster_of = {mention.span: cluster for cluster in response.clusters for mention in cluster.mentions}
    confidences = {mention.span: mention.cluster_confidence for mention in response.mentions}
    for number, chain in enumerate(key.clusters):
        for mention in chain.mentions if number in named else ():
            if pronoun := PRONOUNS.get(mention.text.lower()):
                cluster = cluster_of.get(mention.span)
                owner = gold.chain_of_names(cluster.mentions if cluster else ())
                verdict = "unresolved" if owner is None else "right" if owner == number else "wrong"
                yield Outcome(pronoun.subject, verdict, confidences.get(mention.span), mention.begin)


def share(documents: Sequence[list[Outcome]], verdict: str) -> float:
    counts = Counter(outcome.verdict for document in documents for outcome in document)
    return 100 * counts[verdict] / max(counts.total(), 1)


def calibration_error(of: Sequence[Outcome]) -> float:
    """The mean gap between confidence and accuracy, over ten bins weighted by their size."""
    resolved = [
        outcome for outcome in of if outcome.verdict != "unresolved" and outcome.confidence is not None
    ]
    gaps: Counter = Counter()
    for outcome in resolved:
        gaps[min(int(outcome.confidence * _BINS), _BINS - 1)] += outcome.confidence - (
            outcome.verdict == "right"
        )
    return sum(map(abs, gaps.values())) / max(len(resolved), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=("report", "choosing"))
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    print_row("Text", "Pronouns", "Count", "Right", "Wrong", "Calibration error")
    with Sanaphor(model=arguments.model) as nlp:
        for name, keys in (report_sets if arguments.data == "report" else choosing_sets)().items():
            responses = nlp.annotate_many(Document(key.text) for key in keys)
            found = [list(outcomes(key, response)) for key, response in zip(keys, responses, strict=True)]
            talks = [of for key, of in zip(keys, found, strict=True) if key.columns.get("is_transcript")]
            for label, subjects, texts in (
                ('"he", "she"', ("he", "she"), found),
                ('"I" in transcripts', ("i",), talks),
            ):
                if any(kept := [[o for o in of if o.subject in subjects] for of in texts]):
                    flat = [outcome for of in kept for outcome in of]
                    shares = (
                        with_interval(lambda sample, v=v: share(sample, v), kept) for v in ("right", "wrong")
                    )
                    print_row(name, label, len(flat), *shares, f"{calibration_error(flat):.3f}")


if __name__ == "__main__":
    main()
