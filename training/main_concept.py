"""Train the main concept's classifiers on WikiCoref, and write their weights."""

import argparse
import json
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sanaphor.reasoning.main_concept.classifier import BIAS, MAIN_CONCEPT_MODEL, Classifier, group_of
from training.main_concept_examples import Examples, WikiCoref, examples

GROUPS = ("pronouns", "others")
FOLDS = 10


def learner(method: str) -> LinearSVC | LogisticRegression:
    """The thesis's settings, and scikit-learn's own for ours: none was tuned."""
    if method == "paper":
        return LinearSVC(
            C=1.0, loss="hinge", class_weight={False: 2.0, True: 1.0}, max_iter=5_000, random_state=0
        )
    return LogisticRegression(C=1.0, max_iter=1_000)


def trained(method: str, articles: Iterable[Examples]) -> Classifier:
    labelled = [
        (group_of(mention), row, mention.span in of.article.gold)
        for of in articles
        for mention, row in zip(of.mentions, of.rows, strict=True)
    ]
    weights = {}
    for group in GROUPS:
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform([row for of, row, _ in labelled if of == group])
        matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        model = learner(method).fit(matrix, [label for of, _, label in labelled if of == group])
        named = zip([BIAS, *vectorizer.feature_names_], [*model.intercept_, *model.coef_[0]], strict=True)
        weights[group] = {name: round(float(w), 4) for name, w in named if name == BIAS or abs(w) >= 5e-5}
    return Classifier(method, weights)


def cross_validated(method: str, settings: Collection[Sequence[Examples]]) -> list[Classifier]:
    """For each article, the classifier that saw it in no setting. Article n of the 30 is in fold n mod 10."""
    of_fold = [
        trained(method, (of for setting in settings for n, of in enumerate(setting) if n % FOLDS != fold))
        for fold in range(FOLDS)
    ]
    return [of_fold[n % FOLDS] for n in range(max(map(len, settings)))]


def training_sets(corpus: WikiCoref, method: str) -> dict[str, list[Examples]]:
    """Ours learns from what the product meets: raw text, and the clusters of other resolvers."""
    if method == "paper":
        settings = {"listed": corpus.listed()}
    else:
        settings = {
            "raw": corpus.raw(),
            **{name: corpus.resolved(name, method) for name in ("dcoref", "scoref")},
        }
    return {name: [examples(article, method) for article in articles] for name, articles in settings.items()}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kb", type=Path, required=True, help="a store loaded from the data's kb/")
    parser.add_argument("--cache", type=Path, help="a folder for the pipeline's output, to use again")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    arguments = parser.parse_args()
    corpus = WikiCoref(arguments.kb, arguments.cache)
    for method in ("paper", "default"):
        classifier = trained(
            method, (of for setting in training_sets(corpus, method).values() for of in setting)
        )
        (MAIN_CONCEPT_MODEL / f"{method}.json").write_text(json.dumps(classifier.weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
