"""Two linear classifiers, one for pronouns and one for other mentions, as plain weights."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sanaphor.document import Document, Mention
from sanaphor.english import personal_pronoun
from sanaphor.main_concept.features import DEFAULT_METHOD, PAPER_METHOD, Features, Method
from sanaphor.models import load_model

BIAS = "bias"
METHOD_OF = {"paper": PAPER_METHOD, "default": DEFAULT_METHOD, "given": DEFAULT_METHOD}
"""The method that each file of weights was trained for."""


def group_of(mention: Mention) -> str:
    return "pronouns" if personal_pronoun(mention) else "others"


@dataclass(frozen=True, slots=True)
class Classifier:
    method: Method
    weights: Mapping[str, Mapping[str, float]]
    """For "pronouns" and for "others", the weight of each feature."""

    def terms(self, mention: Mention, features: Features) -> Features:
        """Return what each feature adds to the score."""
        weights = self.weights[group_of(mention)]
        return {name: weights[name] * value for name, value in features.items() if name in weights}

    def score(self, mention: Mention, features: Features) -> float:
        """Return a score that is above 0 for the main concept. `fsum` gives the same sum in any order."""
        return self.weights[group_of(mention)][BIAS] + math.fsum(self.terms(mention, features).values())


@cache
def load_classifier(model_folder: Path | None, name: str) -> Classifier:
    file = load_model(model_folder).folder / "main_concept" / f"{name}.json"
    return Classifier(METHOD_OF[name], json.loads(file.read_bytes()))


def classifier_name(method: Method, document: Document) -> str:
    """Return the name of the method's weights that fit this document."""
    is_given = any(m.given_cluster is not None for cluster in document.clusters for m in cluster.mentions)
    return method.weights_for_given_clusters if is_given else method.name
