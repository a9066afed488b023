"""The main concept on WikiCoref. Every figure of a classifier is cross-validated by article."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from benchmarks.coreference import without_singletons
from benchmarks.main_concept_baselines import BASELINES, baseline
from sanaphor.document import Document, Span
from sanaphor.english import PRONOUNS
from sanaphor.evaluation.documents import score_documents
from sanaphor.reasoning.main_concept.classifier import Classifier, group_of
from sanaphor.reasoning.main_concept.sieve import accepted_of, gathered
from training.main_concept import GROUPS, add_options, cross_validated, training_sets
from training.main_concept_examples import Examples, WikiCoref, examples, main_spans

Found = dict[Span, str]

RESOLVERS = ("dcoref", "scoref")
FAMILIES = {
    "pronouns": ("base", "main", "position", "tag", "distance"),
    "others": ("base", "title", "inferred-type", "name-variants", "entity-type", "tag", "main"),
}
"""In the order of the thesis's tables 4.VI and 4.VII."""


def scores(pairs: Iterable[tuple[Found, Found]]) -> dict[str, str]:
    """Precision, recall and F1 on exact spans, with the counts of all articles pooled."""
    counts = Counter[tuple[str, str]]()
    for gold, found in pairs:
        for side, spans in (
            ("gold", gold),
            ("found", found),
            ("right", {s: gold[s] for s in found if s in gold}),
        ):
            for text in spans.values():
                counts.update([(side, "pronouns" if text.lower() in PRONOUNS else "others"), (side, "all")])
    figures = {}
    for group in (*GROUPS, "all"):
        gold_count, found_count, right = (counts[side, group] for side in ("gold", "found", "right"))
        shares = right / max(found_count, 1), right / gold_count, 2 * right / (found_count + gold_count)
        figures[group] = " / ".join(f"{100 * share:.2f}" for share in shares)
    return figures


def decided(articles: Sequence[Examples], classifiers: Sequence[Classifier]) -> Iterator[tuple[Found, Found]]:
    """The published classifiers judge each candidate alone. Ours accepts one span for each head."""
    for of, classifier in zip(articles, classifiers, strict=True):
        if classifier.method == "paper" and of.article.listed:
            found = [m for m, row in zip(of.mentions, of.rows, strict=True) if classifier.score(m, row) > 0]
        else:
            found = [verdict.mention for verdict in accepted_of(classifier, of.mentions, of.rows)]
        yield of.article.gold, {mention.span: mention.text for mention in found}


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


class Benchmark:
    def __init__(self, corpus: WikiCoref) -> None:
        self._corpus = corpus
        self._sets = cache(lambda method: training_sets(corpus, method))
        self._folds = cache(lambda method: cross_validated(method, self._sets(method).values()))

    def classifiers(self) -> None:
        """P / R / F1 of pronouns, other mentions, and all."""
        published, ours = (
            self._sets("paper")["listed"],
            [examples(a, "default") for a in self._corpus.listed()],
        )
        print(f"{sum(len(of.mentions) for of in published):,} candidates")
        rows = {
            "The thesis's candidates, as published": decided(published, self._folds("paper")),
            "The thesis's candidates, our default": decided(ours, cross_validated("default", [ours])),
            "Raw text, our default": decided(self._sets("default")["raw"], self._folds("default")),
        }
        for name, pairs in rows.items():
            print_row(name, *scores(pairs).values())

    def baselines(self) -> None:
        """P / R / F1 of pronouns, other mentions, and all."""
        for resolver in RESOLVERS:
            articles = list(zip(self._corpus.keys, self._corpus.output_of(resolver), strict=True))
            for name in BASELINES:
                pairs = ((main_spans(key, output.text), baseline(name, output)) for key, output in articles)
                print_row(f"{resolver} {name}", *scores(pairs).values())

    def ablation(self) -> None:
        """P / R / F1 of the published classifiers, as each family is added."""
        for count in range(1, len(FAMILIES["others"]) + 1):
            articles = [_with_families(of, count) for of in self._sets("paper")["listed"]]
            figures = scores(decided(articles, cross_validated("paper", [articles])))
            for group, families in FAMILIES.items():
                if count <= len(families):
                    print_row(group, families[count - 1], figures[group])

    def coreference(self) -> None:
        """CoNLL F1 with titles: after the sieve alone, and after the rules too."""
        corpus = self._corpus
        inputs = [("our model", "default", corpus.tokens())]
        inputs += [(r, rules, corpus.resolved(r, rules)) for r in RESOLVERS for rules in ("paper", "default")]
        for name, rules, articles in inputs:
            sieved = []
            for article, classifier in zip(articles, self._folds(rules), strict=True):
                of = examples(article, rules)
                sieved.append(gathered(article.document, article.concept, classifier, of.mentions, of.rows))
            stages = (sieved, map(corpus.pipeline(rules).conclude, sieved))
            print_row(name, rules, *(f"{self._conll(documents):.2f}" for documents in stages))

    def _conll(self, documents: Iterable[Document]) -> float:
        return score_documents(self._corpus.keys, map(without_singletons, documents)).conll


def _with_families(of: Examples, count: int) -> Examples:
    rows = [
        {
            name: value
            for name, value in row.items()
            if name.partition(":")[0] in FAMILIES[group_of(m)][:count]
        }
        for m, row in zip(of.mentions, of.rows, strict=True)
    ]
    return replace(of, rows=rows)


def main() -> None:
    tables = ("classifiers", "baselines", "ablation", "coreference")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=tables)
    add_options(parser)
    arguments = parser.parse_args()
    benchmark = Benchmark(WikiCoref(arguments.kb, arguments.cache))
    for table in map(benchmark.__getattribute__, arguments.tables):
        print(f"\n{table.__doc__}")
        table()


if __name__ == "__main__":
    main()
