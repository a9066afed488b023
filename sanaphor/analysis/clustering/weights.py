"""The weights with which mentions choose their clusters, as a model's folder holds them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec

from sanaphor.models import load_model


class ClusteringWeights(msgspec.Struct, frozen=True):
    """The content of `clustering.json`, which `training.clustering` writes."""

    choices: dict[str, dict[str, float]]
    """By the kind of anaphor, and then by the name of the feature."""
    confidence: dict[str, float]
    """Of a logistic model of whether a mention is in the right cluster."""


@cache
def clustering_weights(folder: Path | None) -> ClusteringWeights:
    file = load_model(folder).folder / "clustering.json"
    try:
        return msgspec.json.decode(file.read_bytes(), type=ClusteringWeights)
    except msgspec.DecodeError as error:
        raise ValueError(f"{file} is damaged ({error}); run python -m training.clustering") from None


def weighted_sum(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum([value * weights.get(name, 0.0) for name, value in features.items() if value])
