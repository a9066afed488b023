"""How many of the people whom GUM's gold calls unknown get a link: python -m benchmarks.unknown_people

A person is a gold cluster that holds one of the front end's names of a person, by the same span. One with
no Wikipedia title counts as linked if any such name is. The calibration is of all names that the gold marks.
"""

import argparse
from pathlib import Path

import sanaphor
from benchmarks.news_links import calibration_error
from benchmarks.responses import print_row
from sanaphor.ingest.names import spelling_key
from sanaphor.knowledge.kb.identity import canonical_in
from training.data import choosing_documents, documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    parser.add_argument("--choosing", action="store_true", help="use the sets for choosing, and not dev")
    options = parser.parse_args()
    choosing = options.choosing and [d for part in choosing_documents("full").values() for d in part]
    unknown, known, judged = [], [], []
    with sanaphor.Sanaphor(kb=options.kb) as nlp:
        canonical = canonical_in(nlp.store.database)
        for gold in choosing or documents("gum/full/dev/*"):
            names = [mention for mention in nlp.annotate(gold.text).mentions if mention.name]
            at_span = {span: mention for mention in names for span in (mention.span, mention.name)}
            for cluster in gold.clusters:
                ours = list(
                    {
                        at_span[m.span].span: at_span[m.span] for m in cluster.mentions if m.span in at_span
                    }.values()
                )
                answer = next(
                    (spelling_key(canonical(m.own_link)) for m in cluster.mentions if m.own_link), None
                )
                links = [(m.confidence, spelling_key(str(m.entity)) == answer) for m in ours if m.entity]
                judged += links
                if cluster.category == "person" and any(mention.category == "person" for mention in ours):
                    (known if answer else unknown).append(any(right or not answer for _, right in links))
    print_row("Unknown people", "Linked", "Known people", "Linked rightly", "Calibration error")
    shares = [f"{sum(people) / len(people):.1%}" for people in (unknown, known)]
    print_row(len(unknown), shares[0], len(known), shares[1], f"{calibration_error(judged):.3f}")


if __name__ == "__main__":
    main()
