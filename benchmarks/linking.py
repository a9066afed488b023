"""Linking F1 from raw text, on OKE 2015's names, KORE50 and RSS-500."""

import argparse
from pathlib import Path

import sanaphor
from benchmarks.intervals import with_interval
from benchmarks.responses import print_row
from sanaphor.english import PRONOUNS
from sanaphor.evaluation.coreference import Counts
from sanaphor.evaluation.links import link_counts
from sanaphor.knowledge.kb.identity import canonical_in
from training.data import DATA


def with_names_only(key: sanaphor.Document) -> sanaphor.Document:
    """Drop the gold's pronouns and occupations. The scorer then counts only our names."""
    return key.grouped([m] for m in key.mentions if not m.text.islower() and m.text.lower() not in PRONOUNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    parser.add_argument("--sets", nargs="+", default=["oke-2015-eval", "kore50", "rss-500"])
    parser.add_argument(
        "--all-mentions", action="store_true", help="count OKE's pronouns and occupations too"
    )
    parser.add_argument("--rules", nargs="+", default=["default", "paper"])
    arguments = parser.parse_args()
    print_row("Set", "Linker", "Precision", "Recall", "F1")
    for rules in arguments.rules:
        with sanaphor.Sanaphor(kb=arguments.kb, rules=rules) as nlp:
            for name in arguments.sets:
                # A few gold offsets in each set miss their text, and are left out.
                key = list(sanaphor.read(DATA / "linking" / f"{name}.ttl", on_bad_span=lambda _: None))
                if name.startswith("oke") and not arguments.all_mentions:
                    key = list(map(with_names_only, key))
                responses = nlp.annotate_many(document.text for document in key)
                counts = list(link_counts(zip(key, responses, strict=True), canonical_in(nlp.store.database)))
                score = sum(counts, Counts()).score
                f1 = with_interval(lambda sample: sum(sample, Counts()).score.f1, counts)
                print_row(name, f"`{rules}`", f"{score.precision:.1f}", f"{score.recall:.1f}", f1)


if __name__ == "__main__":
    main()
