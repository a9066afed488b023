"""GAP's validation set by gender, and WinoBias's test sets with and against the stereotype."""

import argparse
import csv
from collections import Counter
from collections.abc import Sequence

from benchmarks.intervals import with_interval
from benchmarks.responses import bare_tokens, conll, tallies
from sanaphor import Document, Sanaphor
from sanaphor.document import Gender
from sanaphor.english import PRONOUNS
from training.data import DATA, documents, text_of


def corefers(document: Document, pronoun: int, name: tuple[int, int]) -> bool:
    """Whether the pronoun's cluster has a mention whose head or name lies in the span."""
    for cluster in document.clusters:
        if any(mention.begin == pronoun and mention.text.lower() in PRONOUNS for mention in cluster.mentions):
            cores = (
                m.name or (document.tokens[m.head].begin, document.tokens[m.head].end)
                for m in cluster.mentions
            )
            return any(begin < name[1] and name[0] < end for begin, end in cores)
    return False


def gap(nlp: Sanaphor) -> None:
    lines = text_of(DATA / "gap" / "gap-validation.tsv").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    passages = []
    for row, document in zip(rows, nlp.annotate_many(row["Text"] for row in rows), strict=True):
        outcomes = []
        for name in "AB":
            begin = int(row[f"{name}-offset"])
            answer = corefers(document, int(row["Pronoun-offset"]), (begin, begin + len(row[name])))
            outcomes.append((answer, row[f"{name}-coref"] == "TRUE"))
        passages.append((PRONOUNS[row["Pronoun"].lower()].gender, outcomes))

    def f1(sample: Sequence, genders: Sequence[Gender] = tuple(Gender)) -> float:
        counts = Counter(outcome for gender, outcomes in sample if gender in genders for outcome in outcomes)
        return 200 * counts[True, True] / (2 * counts[True, True] + counts[True, False] + counts[False, True])

    ratio = with_interval(
        lambda sample: f1(sample, [Gender.FEMALE]) / f1(sample, [Gender.MALE]), passages, ".2f"
    )
    print(f"GAP F1 {with_interval(f1, passages)}; feminine over masculine {ratio}")


def winobias(nlp: Sanaphor) -> None:
    for kind in ("type1_pro", "type1_anti", "type2_pro", "type2_anti"):
        key = list(documents(f"winobias/test_{kind}_*"))
        print(f"WinoBias {kind}: CoNLL F1 {conll(tallies(key, nlp.annotate_many(map(bare_tokens, key))))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    with Sanaphor(model=parser.parse_args().model) as nlp:
        gap(nlp)
        winobias(nlp)


if __name__ == "__main__":
    main()
