"""From the scores of antecedents to clusters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sanaphor.analysis.builtin.windows import Flags, Floats, Ints
from sanaphor.document import Mention

_KEPT_ANTECEDENTS = 5
_NEGLIGIBLE = 0.01


def cluster(mentions: Sequence[Mention], antecedents: Ints, scores: Floats) -> list[list[Mention]]:
    """Group mentions, which are in the order of the text. A doubtful one that joins no other is dropped."""
    possible = antecedents >= 0
    kept = _consistent(mentions, antecedents, _probabilities(scores, possible))
    probabilities = _probabilities(scores, possible & kept[antecedents])
    best = np.argsort(-probabilities, axis=1, kind="stable")[:, :_KEPT_ANTECEDENTS]
    choices = np.take_along_axis(antecedents, best, axis=1).tolist()
    chances = np.take_along_axis(probabilities, best, axis=1).tolist()
    alone = (1 - probabilities.sum(axis=1)).tolist()
    groups: dict[int, list[Mention]] = defaultdict(list)
    group_of: dict[int, int] = {}
    for index in np.flatnonzero(kept).tolist():
        mention, group_of[index] = mentions[index], index
        if chances[index][0] > _NEGLIGIBLE:
            likely = [
                pair for pair in zip(choices[index], chances[index], strict=True) if pair[1] > _NEGLIGIBLE
            ]
            votes: dict[int, float] = defaultdict(float)
            for antecedent, chance in likely:
                votes[group_of[antecedent]] += chance
            winner = max(votes, key=votes.__getitem__)
            if votes[winner] > alone[index]:
                group_of[index] = winner
            mention = replace(mention, antecedents=tuple((mentions[j].span, chance) for j, chance in likely))
        groups[group_of[index]].append(mention)
    return [group for group in groups.values() if len(group) > 1 or group[0].likelihood > 0.5]


def _probabilities(scores: Floats, possible: Flags) -> Floats:
    """Having no antecedent scores 0, and takes what is left of each row's probability."""
    weights = np.exp(np.minimum(scores, 50.0)) * possible
    probabilities: Floats = weights / (1 + weights.sum(axis=1, keepdims=True))
    return probabilities


def _consistent(mentions: Sequence[Mention], antecedents: Ints, probabilities: Floats) -> Flags:
    """Of spans that cross, or that are two drawings of one mention, keep the one that is wanted most."""
    wanted = probabilities.sum(axis=1)
    rows, columns = np.nonzero(probabilities > _NEGLIGIBLE)
    np.maximum.at(wanted, antecedents[rows, columns], probabilities[rows, columns])
    strengths = wanted + [mention.likelihood + 2 * mention.given for mention in mentions]
    rivals: dict[int, list[int]] = defaultdict(list)
    still_open: list[int] = []
    for index, mention in enumerate(mentions):
        still_open = [other for other in still_open if mentions[other].end > mention.begin]
        for other in still_open:
            outer = mentions[other]
            same_head = outer.head == mention.head or (mention.name and outer.name == mention.name)
            if outer.end < mention.end or (
                same_head and outer.coordinated == mention.coordinated and (outer.name or not mention.name)
            ):
                rivals[index].append(other)
                rivals[other].append(index)
        still_open.append(index)
    kept = np.ones(len(mentions), bool)
    for index in sorted(rivals, key=lambda index: (-strengths[index], index)):
        if kept[index]:
            kept[[rival for rival in rivals[index] if not mentions[rival].given]] = False
    return kept
