"""Linking F1 from raw text, on OKE 2015, KORE50 and RSS-500."""

import argparse
from pathlib import Path

import sanaphor
from sanaphor.evaluation.links import score_links
from sanaphor.knowledge.identity import canonical_in
from training.data import DATA


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    parser.add_argument("--sets", nargs="+", default=["oke-2015-eval", "kore50", "rss-500"])
    arguments = parser.parse_args()
    print("| Set | Linker | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for rules in ("default", "paper"):
        with sanaphor.Sanaphor(kb=arguments.kb, rules=rules) as nlp:
            for name in arguments.sets:
                # A few gold offsets in each set miss their text, and are left out.
                key = list(sanaphor.read(DATA / "linking" / f"{name}.ttl", on_bad_span=lambda _: None))
                responses = nlp.annotate_many(document.text for document in key)
                score = score_links(zip(key, responses, strict=True), canonical_in(nlp.store.database))
                print(f"| {name} | `{rules}` | {score.precision:.1f} | {score.recall:.1f} | {score.f1:.1f} |")


if __name__ == "__main__":
    main()
