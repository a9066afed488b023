"""Train the main concept's classifiers on WikiCoref, and write their weights into the model's folder."""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from sanaphor.main_concept.classifier import BIAS, METHOD_OF, Classifier, group_of
from sanaphor.main_concept.features import PAPER_METHOD, Method
from sanaphor.models import BUILTIN_MODEL
from training.main_concept_examples import Examples, WikiCoref, examples

GROUPS = ("pronouns", "others")
RESOLVERS = ("dcoref", "scoref")
FOLDS = 10


def learner(method: Method, doubled_class: bool = False) -> LinearSVC | LogisticRegression:
    """Return the thesis's SVM, or for our method scikit-learn's default regression. Nothing was tuned."""
    if method == PAPER_METHOD:
        weights = {doubled_class: 2.0, not doubled_class: 1.0}
        return LinearSVC(C=1.0, loss="hinge", class_weight=weights, tol=0.1, max_iter=50_000, random_state=0)
    return LogisticRegression(C=1.0, max_iter=1_000)


def trained(method: Method, articles: Iterable[Examples], doubled_class: bool = False) -> Classifier:
    labelled = [
        (group_of(mention), row, mention.span in of.article.gold)
        for of in articles
        for mention, row in zip(of.mentions, of.rows, strict=True)
    ]
    weights = {}
    for group in GROUPS:
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform([row for of, row, _ in labelled if of == group])
        # liblinear takes no 64-bit indices.
        matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        model = learner(method, doubled_class).fit(
            matrix, [label for of, _, label in labelled if of == group]
        )
        named = zip([BIAS, *vectorizer.feature_names_], [*model.intercept_, *model.coef_[0]], strict=True)
        weights[group] = {name: round(float(w), 4) for name, w in named if name == BIAS or abs(w) >= 5e-5}
    return Classifier(method, weights)


def cross_validated(
    method: Method, articles: Sequence[Examples], doubled_class: bool = False
) -> list[Classifier]:
    """Return for each article a classifier that was not trained on any version of it.

    In the order of their titles, article n is in fold n mod 10.
    """
    titles = sorted({of.article.document.title for of in articles})
    folds = [titles.index(of.article.document.title) % FOLDS for of in articles]
    of_fold = [
        trained(method, (of for of, own in zip(articles, folds, strict=True) if own != fold), doubled_class)
        for fold in range(FOLDS)
    ]
    return [of_fold[fold] for fold in folds]


def training_set(corpus: WikiCoref, name: str) -> list[Examples]:
    """Return the examples for a file of weights. Ours come from raw text, or other resolvers' clusters."""
    if name == "given":
        articles = [article for resolver in RESOLVERS for article in corpus.resolved(resolver, "default")]
    else:
        articles = corpus.listed() if name == "paper" else corpus.raw()
    return [examples(article, METHOD_OF[name]) for article in articles]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kb", type=Path, help="a store, in place of the starter KB")
    parser.add_argument("--model", type=Path, default=BUILTIN_MODEL, help="a model's folder")
    parser.add_argument("--cache", type=Path, help="a folder for the pipeline's output, to use again")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    arguments = parser.parse_args()
    corpus = WikiCoref(arguments.kb, arguments.cache, arguments.model)
    for name, method in METHOD_OF.items():
        weights = trained(method, training_set(corpus, name)).weights
        (arguments.model / "main_concept" / f"{name}.json").write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
