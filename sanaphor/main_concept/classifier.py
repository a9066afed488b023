"""Two linear classifiers, one for pronouns and one for other mentions, as plain weights."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sanaphor import models
from sanaphor.document import Document, Mention
from sanaphor.main_concept.features import Features
from sanaphor.main_concept.triples import personal_pronoun

BIAS = "bias"
METHOD_OF = {"paper": "paper", "default": "default", "given": "default"}
"""For each shipped classifier, whose features it reads."""
MAIN_CONCEPT_MODEL = models.BUILTIN_MODEL / "main_concept"


def group_of(mention: Mention) -> str:
    return "pronouns" if personal_pronoun(mention) else "others"


@dataclass(frozen=True, slots=True)
class Classifier:
    method: str
    """Whose features it reads: "paper" or "default"."""
    weights: Mapping[str, Mapping[str, float]]
    """For each group of mentions, by the feature's name."""

    def terms(self, mention: Mention, features: Features) -> Features:
        """What each feature adds to the score."""
        weights = self.weights[group_of(mention)]
        return {name: weights[name] * value for name, value in features.items() if name in weights}

    def score(self, mention: Mention, features: Features) -> float:
        """Above 0 for a mention of the main concept. The sum does not depend on the order of the rows."""
        return self.weights[group_of(mention)][BIAS] + math.fsum(self.terms(mention, features).values())


@cache
def shipped_classifier(name: str) -> Classifier:
    return Classifier(METHOD_OF[name], json.loads((MAIN_CONCEPT_MODEL / f"{name}.json").read_bytes()))


def classifier_name(method: str, document: Document) -> str:
    """Given clusters have weights of their own: they come with no antecedent scores, and other errors."""
    is_given = any(m.given_cluster is not None for cluster in document.clusters for m in cluster.mentions)
    return "given" if method == "default" and is_given else method
