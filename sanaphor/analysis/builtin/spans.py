"""From the model's scores for one window to spans of words. Here a span is its first and its last word."""

import numpy as np

from sanaphor.analysis.builtin.labels import POS
from sanaphor.analysis.builtin.windows import Flags, Floats, Ints

LONGEST_SPAN = 50
CANDIDATE_THRESHOLD = -2.5
"""A doubtful span still competes for an antecedent, which may prove it a mention."""

_CANDIDATES_PER_WORD = 0.6
_HEAD_FITNESS = np.array(
    [{"NOUN": 2, "PROPN": 2, "PRON": 2, "NUM": 1, "PUNCT": -4, "PART": -4}.get(pos, 0) for pos in POS]
)


def possible_spans(sentence_of: Ints) -> Flags:
    """Mark, in a square of first by last words, the spans that lie in one sentence and are short enough."""
    words = np.arange(len(sentence_of))
    stops = np.minimum(np.searchsorted(sentence_of, sentence_of, side="right"), words + LONGEST_SPAN)
    possible: Flags = (words >= words[:, None]) & (words < stops[:, None])
    return possible


def best_spans(scores: Floats, sentence_of: Ints, threshold: float) -> tuple[Ints, Ints]:
    """Return the first and last words of the spans that score over the threshold, in text order."""
    firsts, lasts = np.divmod(np.flatnonzero(scores > threshold), len(scores))
    possible = (
        (firsts <= lasts) & (lasts - firsts < LONGEST_SPAN) & (sentence_of[firsts] == sentence_of[lasts])
    )
    firsts, lasts = firsts[possible], lasts[possible]
    best = np.argsort(-scores[firsts, lasts], kind="stable")[: 3 + int(_CANDIDATES_PER_WORD * len(scores))]
    best = best[np.lexsort((-lasts[best], firsts[best]))]
    return firsts[best], lasts[best]


def best_governors(scores: Floats, sentence_of: Ints) -> Ints:
    """Return each word's likeliest governor in its sentence; for a root, the word itself."""
    governors = np.empty(len(scores), np.int64)
    starts = [0, *(np.flatnonzero(np.diff(sentence_of)) + 1).tolist()]
    for start, stop in zip(starts, [*starts[1:], len(scores)], strict=True):
        governors[start:stop] = start + scores[start:stop, start:stop].argmax(axis=1)
    return governors


def head_words(firsts: Ints, lasts: Ints, governors: Ints, pos: Ints) -> Ints:
    """Return the head of each span: its first nominal word that is governed from outside it."""
    width = min(LONGEST_SPAN, int((lasts - firsts).max(initial=0)) + 1)
    words = np.minimum(firsts[:, None] + np.arange(width), lasts[:, None])
    governor = governors[words]
    outside = (governor < firsts[:, None]) | (governor > lasts[:, None]) | (governor == words)
    heads: Ints = firsts + (3 * outside + _HEAD_FITNESS[pos[words]]).argmax(axis=1)
    return heads
