"""Linking F1 from raw text, on OKE 2015, KORE50 and RSS-500."""

import argparse
from pathlib import Path

import sanaphor
from benchmarks.intervals import with_interval
from benchmarks.responses import print_row
from sanaphor.evaluation.coreference import Counts
from sanaphor.evaluation.links import link_counts
from sanaphor.knowledge.kb.identity import canonical_in
from training.data import DATA


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    parser.add_argument("--sets", nargs="+", default=["oke-2015-eval", "kore50", "rss-500"])
    arguments = parser.parse_args()
    print_row("Set", "Linker", "Precision", "Recall", "F1")
    for rules in ("default", "paper"):
        with sanaphor.Sanaphor(kb=arguments.kb, rules=rules) as nlp:
            for name in arguments.sets:
                # A few gold offsets in each set miss their text, and are left out.
                key = list(sanaphor.read(DATA / "linking" / f"{name}.ttl", on_bad_span=lambda _: None))
                responses = nlp.annotate_many(document.text for document in key)
                counts = list(link_counts(zip(key, responses, strict=True), canonical_in(nlp.store.database)))
                score = sum(counts, Counts()).score
                f1 = with_interval(lambda sample: sum(sample, Counts()).score.f1, counts)
                print_row(name, f"`{rules}`", f"{score.precision:.1f}", f"{score.recall:.1f}", f1)


if __name__ == "__main__":
    main()
