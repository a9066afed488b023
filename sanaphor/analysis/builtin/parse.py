"""Decode the model's scores into one label for each word, and the spans of mentions and names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sanaphor.analysis.builtin.graphs import WordScores
from sanaphor.analysis.builtin.spans import POS, best_governors, best_spans
from sanaphor.analysis.builtin.windows import Flags, Floats, Ints, Window
from sanaphor.models import ModelDescription


class Parse(NamedTuple):
    """Arrays with a row for each word, then for each likely mention, then for each name."""

    vectors: Floats
    pos: Ints
    tags: Ints
    relations: Ints
    categories: Ints
    governors: Ints
    sentence_starts: Flags
    window_starts: Ints
    mentions: Ints
    """Rows of a first and a last word."""
    mention_scores: Floats
    names: Ints


def parse_window(
    window: Window, scores: WordScores, known_starts: Flags, all_known: bool, model: ModelDescription
) -> Parse:
    """Decode one window. `known_starts` marks the words that start a sentence, and the model may add more."""
    starts = known_starts.copy()
    if not all_known:
        starts |= scores.sentence_starts[:, 0] > 0
        starts[0] = True
    sentence_of = starts.cumsum()
    mentions = best_spans(scores.mentions, sentence_of, model, "mention_score")
    return Parse(
        vectors=scores.vectors,
        pos=np.array([POS.index(pos) for pos in model.labels["pos"]])[scores.pos.argmax(axis=1)],
        tags=scores.tags.argmax(axis=1),
        relations=scores.relations.argmax(axis=1),
        categories=scores.categories.argmax(axis=1),
        governors=best_governors(scores.governors, sentence_of) + window.start,
        sentence_starts=starts,
        window_starts=np.full(len(starts), window.start),
        mentions=np.stack(mentions, axis=1) + window.start,
        mention_scores=scores.mentions[mentions],
        names=_names(scores.names, sentence_of, model) + window.start,
    )


def joined(parses: Sequence[Parse]) -> Parse:
    return Parse(*map(np.concatenate, zip(*parses, strict=True)))


def _names(scores: Floats, sentence_of: Ints, model: ModelDescription) -> Ints:
    """Names do not nest: of two that overlap, the likelier stays."""
    firsts, lasts = best_spans(scores, sentence_of, model, "name_score")
    ranked = np.stack((firsts, lasts), axis=1)[np.argsort(-scores[firsts, lasts], kind="stable")]
    taken: set[int] = set()
    names = []
    for first, last in ranked.tolist():
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            names.append((first, last))
    return np.array(sorted(names), np.int64).reshape(-1, 2)
