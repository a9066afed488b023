"""Train the linker's reader, and give each example what a reader that never saw its text makes of it."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF
from sanaphor.knowledge.linkers.features.reader import Reader
from training.linking.examples import Example

_FOLDS = 4
_LARGEST_ENTRY = 99
_LEAST_ROLE_WEIGHT = 0.05


def cross_fitted(examples: Sequence[Example], network: str) -> Reader:
    """Return the reader of all the examples, after filling in their features by cross-validation."""
    for fold in range(_FOLDS):
        reader = _fit([example for example in examples if example.text % _FOLDS != fold], network)
        fill_in([example for example in examples if example.text % _FOLDS == fold], reader)
    return _fit(examples, network)


def fill_in(examples: Sequence[Example], reader: Reader) -> None:
    """Set the features that come from the reader."""
    clues = np.array([example.clues for example in examples])
    for example, notability, topic in zip(
        examples, reader.notabilities(clues), reader.topics(clues), strict=True
    ):
        example.rows[:, COLUMN_OF["topic_fits_encoder"]] = example.topics @ topic
        if example.is_person:
            example.rows[:, COLUMN_OF["notable_context"]] = notability
            for feature in ("bare_surname", "common_name"):
                example.rows[:, COLUMN_OF[f"notable_{feature}"]] = (
                    example.rows[:, COLUMN_OF[feature]] * notability
                )
            example.rows[:, COLUMN_OF["notable_role"]] = reader.notability_of_roles(example.role_terms)


def _fit(examples: Sequence[Example], network: str) -> Reader:
    distinct = list({(example.text, example.begin): example for example in examples}.values())
    people = [example for example in distinct if example.is_person]
    context = LogisticRegression(C=3, class_weight="balanced", max_iter=300)
    context.fit(np.array([person.clues for person in people]), [person.is_known for person in people])

    described, terms = [person for person in people if person.role_terms], DictVectorizer()
    roles = LogisticRegression(C=0.5, class_weight="balanced", fit_intercept=False, max_iter=300)
    counts = terms.fit_transform(dict.fromkeys(person.role_terms, 1) for person in described)
    roles.fit(counts.toarray(), [person.is_known for person in described])
    role_weights = zip(terms.feature_names_, roles.coef_[0].round(2).tolist(), strict=True)

    linked = [(e.clues[: len(e.clues) // 2], e.topics[e.right][0]) for e in distinct if any(e.right)]
    vectors, topics = map(np.array, zip(*(pair for pair in linked if pair[1].any()), strict=True))
    ridge = Ridge(alpha=0.3).fit(vectors, topics)
    matrix = np.vstack([ridge.coef_.T, ridge.intercept_])
    return Reader(
        network,
        notability=np.append(context.coef_[0], context.intercept_).astype(float).round(2).tolist(),
        topic=(matrix * _LARGEST_ENTRY / np.abs(matrix).max()).round().astype(int).tolist(),
        roles={term: weight for term, weight in role_weights if abs(weight) >= _LEAST_ROLE_WEIGHT},
    )
