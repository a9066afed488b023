"""GAP's validation set by gender, and WinoBias's test sets with and against the stereotype."""

import csv
from collections import Counter

from benchmarks.coreference import bare_tokens, without_singletons
from sanaphor import Document, Sanaphor, score_documents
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
    outcomes = {gender: Counter() for gender in Gender}
    for row, document in zip(rows, nlp.annotate_many(row["Text"] for row in rows), strict=True):
        for name in "AB":
            begin = int(row[f"{name}-offset"])
            answer = corefers(document, int(row["Pronoun-offset"]), (begin, begin + len(row[name])))
            outcomes[PRONOUNS[row["Pronoun"].lower()].gender][answer, row[f"{name}-coref"] == "TRUE"] += 1

    def f1(counts: Counter) -> float:
        return 200 * counts[True, True] / (2 * counts[True, True] + counts[True, False] + counts[False, True])

    male, female = outcomes[Gender.MALE], outcomes[Gender.FEMALE]
    print(f"GAP F1 {f1(male + female):.1f}; feminine over masculine {f1(female) / f1(male):.2f}")


def winobias(nlp: Sanaphor) -> None:
    for kind in ("type1_pro", "type1_anti", "type2_pro", "type2_anti"):
        key = list(documents(f"winobias/test_{kind}_*"))
        responses = map(without_singletons, nlp.annotate_many(map(bare_tokens, key)))
        print(f"WinoBias {kind}: CoNLL F1 {score_documents(key, responses).conll:.1f}")


def main() -> None:
    with Sanaphor() as nlp:
        gap(nlp)
        winobias(nlp)


if __name__ == "__main__":
    main()
