"""Types and genders for entities without a page, from linear classifiers that the other entities train."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from sanaphor.document import Gender
from sanaphor.ingest.learn.examples import Example, Examples, Matrix
from sanaphor.ingest.learn.page_evidence import EntityType
from sanaphor.ingest.taxonomy import NAMED_TYPES, PERSON, Taxonomy
from sanaphor.knowledge.types.classes import most_specific

_ROUNDS = 2
_FOLDS = 3
_FEWEST_EXAMPLES = 10  # of a label
_FEWEST_USES = 3  # of a feature
_FEW_LINKS = 3
_MANY_LINKS = 10
_SVM_C = 0.5
# The least margins: of a guess that becomes an example in the next round, and of those that are stated.
_SURE = 0.4
_COARSE_MARGIN = -0.15
_MIDDLE_MARGIN = 0.1
_GENDER_MARGINS = {Gender.MALE: 0.5, Gender.FEMALE: 0.1}  # the examples, mostly men, lean to "male"


class Guesser:
    """Guesses types. It learns from entities whose page or title gives one, then from its surest guesses.

    With too few examples, as from a dump of a few pages, it guesses nothing.
    """

    def __init__(self, examples: Examples, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        labels = [example.evidence for example in examples.rows]
        self._remember(examples, labels)
        uses = (examples.titles + examples.contexts + examples.neighbours(self._types)).getnnz(axis=0)
        self._columns = np.flatnonzero(uses >= _FEWEST_USES)
        # Each example is also shown without its title, so that the classifier learns from its links too.
        linked = [i for i, row in enumerate(examples.rows) if row.links >= _FEW_LINKS and row.evidence.coarse]
        self._refuted = _refuted(examples.rows, self._views(examples)[1], linked)
        labels = [EntityType() if row.title in self._refuted else row.evidence for row in examples.rows]

        for _ in range(_ROUNDS):
            whole, contexts = self._views(examples)
            features = sparse.vstack([whole, contexts[linked]], format="csr")
            self._train(features, labels + [labels[i] for i in linked])
            # Guessed genders are not trained on: most are male, which would bias the next round.
            self._gender = _Classifier(whole, [row.evidence.gender for row in examples.rows])
            self._remember(examples, self._guess(examples.rows, whole, contexts, -np.inf))
            labels = self._guess(examples.rows, whole, contexts, _SURE)

    def guess(self, examples: Examples) -> list[EntityType]:
        """Return each example's own evidence, completed where the classifiers are confident."""
        return self._guess(examples.rows, *self._views(examples), -np.inf)

    def _remember(self, examples: Examples, labels: Sequence[EntityType]) -> None:
        """Keep each entity's coarse and middle classes, which are features of the links beside it."""
        implied = {
            label: [label.coarse, *(m for m in self._taxonomy.middle_classes if self._implies(label, m))]
            for label in set(labels)
            if label.coarse
        }
        pairs = zip(examples.rows, labels, strict=True)
        self._types = {example.title: implied[label] for example, label in pairs if label.coarse}

    def _views(self, examples: Examples) -> tuple[Matrix, Matrix]:
        contexts = (examples.contexts + examples.neighbours(self._types))[:, self._columns]
        return examples.titles[:, self._columns] + contexts, contexts

    def _train(self, features: Matrix, labels: Sequence[EntityType]) -> None:
        self._coarse = _Classifier(features, [label.coarse for label in labels])
        self._middle: dict[str, dict[str, _Classifier]] = {}
        for coarse in self._coarse.labels:
            rows = [i for i, label in enumerate(labels) if label.coarse == coarse]
            of_type, distinct = features[rows], {labels[i] for i in rows}
            self._middle[coarse] = {}
            for middle in self._taxonomy.middle_classes:
                if self._taxonomy.coarse(middle) == coarse:
                    answers = {label: self._membership(label, middle) for label in distinct}
                    self._middle[coarse][middle] = _Classifier(of_type, [answers[labels[i]] for i in rows])

    def _implies(self, label: EntityType, class_: str) -> bool:
        return any(self._taxonomy.is_a(own, class_) for own in label.classes)

    def _membership(self, label: EntityType, middle: str) -> str | None:
        if self._implies(label, middle):
            return "yes"
        # A settlement may or may not be a city.
        return None if all(self._taxonomy.is_a(middle, own) for own in label.classes) else "no"

    def _guess(self, rows: list[Example], whole: Matrix, contexts: Matrix, least: float) -> list[EntityType]:
        rows = [row._replace(evidence=EntityType()) if row.title in self._refuted else row for row in rows]
        margins = zip(rows, self._coarse.margins(whole), self._coarse.margins(contexts), strict=True)
        guesses = [_coarse_guess(*row, max(least, _COARSE_MARGIN)) for row in margins]

        for coarse, classifiers in self._middle.items():
            members = [i for i, guess in enumerate(guesses) if guess.coarse == coarse]
            features = whole[members]
            found: list[list[str]] = [[] for _ in members]
            for middle, classifier in classifiers.items():
                for row in classifier.above(features, "yes", max(least, _MIDDLE_MARGIN)):
                    if self._membership(guesses[members[row]], middle) != "no":
                        found[row].append(middle)
            genders = {
                row: gender
                for gender, margin in _GENDER_MARGINS.items()
                if coarse == PERSON
                for row in self._gender.above(features, gender, margin)
            }
            for row, i in enumerate(members):
                classes = most_specific([coarse, *guesses[i].classes, *found[row]], self._taxonomy.is_a)
                guesses[i] = EntityType(coarse, tuple(classes), guesses[i].gender or genders.get(row))
        return guesses


def _is_outvoted(example: Example, context_margins: dict[str, float]) -> bool:
    """Say whether many links contradict the type from the page or title, which can be misread."""
    return (
        example.links >= _MANY_LINKS
        and context_margins.get(example.evidence.coarse or "", 0) < -_SURE
        and max(context_margins.values()) > 0
    )


def _refuted(rows: list[Example], contexts: Matrix, linked: list[int]) -> set[str]:
    """Return the examples that are outvoted, each judged by a classifier that has not seen it.

    A classifier that has seen a much-linked entity learns it by heart, even if its type is wrong.
    """
    titles: set[str] = set()
    for fold in range(_FOLDS):
        judged = [i for i in linked[fold::_FOLDS] if rows[i].links >= _MANY_LINKS]
        others = sorted(set(linked) - set(judged))
        judge = _Classifier(contexts[others], [rows[i].evidence.coarse for i in others])
        verdicts = zip(judged, judge.margins(contexts[judged]), strict=True)
        titles.update(rows[i].title for i, margins in verdicts if _is_outvoted(rows[i], margins))
    return titles


def _coarse_guess(
    example: Example, margins: dict[str, float], context_margins: dict[str, float], least: float
) -> EntityType:
    own = example.evidence
    outvoted = _is_outvoted(example, context_margins)
    if own.coarse and not outvoted and not (example.is_common_noun and own.coarse in NAMED_TYPES):
        return own
    if example.is_common_noun:
        margins = {coarse: margin for coarse, margin in margins.items() if coarse not in NAMED_TYPES}
    best = max(margins, key=margins.__getitem__, default=None)
    return EntityType(best) if best and margins[best] > least else EntityType()


class _Classifier:
    """A linear SVM on the rows that have a label. With fewer than two common labels, it predicts none."""

    def __init__(self, features: Matrix, labels: Sequence[str | None]) -> None:
        counts = Counter(filter(None, labels))
        common = sorted(label for label, count in counts.items() if count >= _FEWEST_EXAMPLES)
        self.labels = common if len(common) > 1 and features.shape[1] else []
        self._weights = np.zeros((features.shape[1], 0))
        self._bias = np.zeros(0)
        if not self.labels:
            return
        rows = [i for i, label in enumerate(labels) if label in common]
        svm = LinearSVC(C=_SVM_C, dual=True, tol=0.1, random_state=0)
        svm.fit(features[rows], [common.index(str(labels[i])) for i in rows])
        # For two labels, scikit-learn keeps the second one's weights alone.
        signs = np.array([-1, 1]) if len(common) == 2 else 1
        self._weights, self._bias = (svm.coef_.T * signs).astype(np.float32), svm.intercept_ * signs

    def margins(self, features: Matrix) -> Iterator[dict[str, float]]:
        for row in features @ self._weights + self._bias:
            yield dict(zip(self.labels, row.tolist(), strict=True))

    def above(self, features: Matrix, label: str, least: float) -> list[int]:
        """Return the rows whose margin for the label is greater than `least`."""
        if label not in self.labels:
            return []
        column = self.labels.index(label)
        return np.flatnonzero(features @ self._weights[:, column] + self._bias[column] > least).tolist()
