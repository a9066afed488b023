"""From the network's scores of pairs to one span for each mention, with its likely antecedents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from sanaphor.analysis.builtin.windows import Flags, Floats, Ints
from sanaphor.document import Kind, Mention, changed

_MOST_ANTECEDENTS = 16
_NEGLIGIBLE = 0.01
_NEGLIGIBLE_FOR_PRONOUN = 0.0002
"""Gender may rule out a pronoun's likely antecedents, and leave an unlikely one."""


def with_antecedents(mentions: Sequence[Mention], antecedents: Ints, scores: Floats) -> Iterator[Mention]:
    """Yield the mentions that are kept, in the order of the text, each with its `antecedents`."""
    possible = antecedents >= 0
    kept = _consistent(mentions, antecedents, _probabilities(scores, possible))
    probabilities = _probabilities(scores, possible & kept[antecedents])
    best = np.argsort(-probabilities, axis=1, kind="stable")[:, :_MOST_ANTECEDENTS]
    choices = np.take_along_axis(antecedents, best, axis=1).tolist()
    chances = np.take_along_axis(probabilities, best, axis=1).tolist()
    spans = [mention.span for mention in mentions]
    for index in np.flatnonzero(kept).tolist():
        mention = mentions[index]
        least = _NEGLIGIBLE_FOR_PRONOUN if mention.kind is Kind.PRONOUN else _NEGLIGIBLE
        if chances[index][0] > least:
            pairs = zip(choices[index], chances[index], strict=True)
            mention = changed(mention, antecedents=tuple([(spans[j], p) for j, p in pairs if p > least]))
        yield mention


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
