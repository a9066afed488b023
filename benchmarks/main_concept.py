"""The main concept on WikiCoref. Every figure of a classifier is cross-validated by article."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from benchmarks.main_concept_baselines import BASELINES, baseline
from benchmarks.responses import conll, gain, print_row, tallies
from sanaphor.document import Document, Span
from sanaphor.english import PRONOUNS
from sanaphor.main_concept.classifier import BIAS, METHOD_OF, Classifier, classifier_name, group_of
from sanaphor.main_concept.features import DEFAULT_METHOD, PAPER_METHOD
from sanaphor.main_concept.sieve import accepted_mentions, with_main_cluster
from training.main_concept import (
    FOLDS,
    GROUPS,
    RESOLVERS,
    add_options,
    cross_validated,
    trained,
    training_set,
)
from training.main_concept_examples import Article, Examples, WikiCoref, examples, main_spans

Found = dict[Span, str]

FAMILIES = {
    "pronouns": ("base", "main", "position", "tag", "distance"),
    "others": ("base", "title", "inferred-type", "name-variants", "entity-type", "tag", "main"),
}
"""In the order of the thesis's tables 4.VI and 4.VII."""
_AS_SCORED = Classifier(PAPER_METHOD, {group: {BIAS: 0.0, "score": 1.0} for group in GROUPS})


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
    for of, classifier in zip(articles, classifiers, strict=True):
        accepted = accepted_mentions(of.article.concept, classifier, of.mentions, of.rows)
        yield of.article.gold, {scored.mention.span: scored.mention.text for scored in accepted}


class Benchmark:
    def __init__(self, corpus: WikiCoref) -> None:
        self._corpus = corpus
        self._sets = cache(lambda name: training_set(corpus, name))
        self._folds = cache(lambda name: cross_validated(METHOD_OF[name], self._sets(name)))

    def classifiers(self) -> None:
        """P / R / F1 of pronouns, other mentions, and all."""
        published, ours = self._sets("paper"), [examples(a, DEFAULT_METHOD) for a in self._corpus.listed()]
        print(f"{sum(len(of.mentions) for of in published):,} candidates")
        rows = {
            "The thesis's candidates, as published": decided(published, self._folds("paper")),
            "The thesis's candidates, our default": decided(ours, cross_validated(DEFAULT_METHOD, ours)),
            "Raw text, our default": decided(self._sets("default"), self._folds("default")),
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
            articles = [_with_families(of, count) for of in self._sets("paper")]
            figures = scores(decided(articles, cross_validated(PAPER_METHOD, articles)))
            for group, families in FAMILIES.items():
                if count <= len(families):
                    print_row(group, families[count - 1], figures[group])

    def differences(self) -> None:
        """P / R / F1 of the published classifiers, as each possible difference from the thesis is added."""
        pruned = [
            examples(_pruned(*pair), PAPER_METHOD)
            for pair in zip(self._corpus.listed(), self._corpus.keys, strict=True)
        ]
        rows = {
            f"{sum(len(of.mentions) for of in pruned):,} candidates": decided(
                pruned, cross_validated(PAPER_METHOD, pruned)
            ),
            "The weight of 2 on the positive class": decided(
                pruned, cross_validated(PAPER_METHOD, pruned, True)
            ),
            "Folds of mentions, not of articles": _decided_in_folds_of_mentions(pruned),
        }
        for name, pairs in rows.items():
            print_row(name, *scores(pairs).values())

    def coreference(self) -> None:
        """CoNLL F1 with titles: after the sieve alone, after the rules too, and the gain on the input."""
        corpus = self._corpus
        inputs = [("our model", "default", corpus.tokens())]
        inputs += [(r, rules, corpus.resolved(r, rules)) for r in RESOLVERS for rules in ("paper", "default")]
        for name, rules, articles in inputs:
            sieved, folds = [], self._folds(classifier_name(METHOD_OF[rules], articles[0].document))
            for article, classifier in zip(articles, folds, strict=False):
                of = examples(article, METHOD_OF[rules])
                sieved.append(
                    with_main_cluster(article.document, article.concept, classifier, of.mentions, of.rows)
                )
            final = tallies(corpus.keys, map(corpus.pipeline(rules).conclude, sieved))
            gained = gain(tallies(corpus.keys, corpus.output_of(name)), final) if name in RESOLVERS else ""
            print_row(name, rules, conll(tallies(corpus.keys, sieved)), conll(final), gained)

    def ceiling(self) -> None:
        """CoNLL F1 of the sieve alone on Dcoref's clusters, if it judged every candidate rightly."""
        sieved = []
        for article in self._corpus.resolved("dcoref", "default"):
            document = article.document
            gold = [m for m in (*document.mentions, *document.spare_mentions) if m.span in article.gold]
            sieved.append(
                with_main_cluster(document, article.concept, _AS_SCORED, gold, [{"score": 1.0}] * len(gold))
            )
        print_row("dcoref", conll(tallies(self._corpus.keys, sieved)))


def _pruned(article: Article, key: Document) -> Article:
    """Keep only the longest phrase of each head, as the thesis's mention detector does."""
    listed = article.listed or ()
    longest = {m.head: m.span for m in sorted(listed, key=lambda m: m.end - m.begin)}
    kept = {*longest.values(), *(mention.span for mention in key.mentions)}
    return replace(article, listed=tuple(mention for mention in listed if mention.span in kept))


def _decided_in_folds_of_mentions(articles: Sequence[Examples]) -> Iterator[tuple[Found, Found]]:
    """Cross-validate by mention. It is unfair: a classifier has seen most of the article that it judges."""

    def without(of: Examples, fold: int) -> Examples:
        kept = [n for n in range(len(of.mentions)) if n % FOLDS != fold]
        return replace(of, mentions=[of.mentions[n] for n in kept], rows=[of.rows[n] for n in kept])

    def with_scores(of: Examples) -> Examples:
        pairs = enumerate(zip(of.mentions, of.rows, strict=True))
        return replace(of, rows=[{"score": folds[n % FOLDS].score(*pair)} for n, pair in pairs])

    folds = [trained(PAPER_METHOD, (without(of, fold) for of in articles), True) for fold in range(FOLDS)]
    return decided(list(map(with_scores, articles)), [_AS_SCORED] * len(articles))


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
    tables = ("classifiers", "baselines", "ablation", "differences", "coreference", "ceiling")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", choices=tables)
    add_options(parser)
    arguments = parser.parse_args()
    benchmark = Benchmark(WikiCoref(arguments.kb, arguments.cache, arguments.model))
    for table in map(benchmark.__getattribute__, arguments.tables):
        print(f"\n{table.__doc__}")
        table()


if __name__ == "__main__":
    main()
