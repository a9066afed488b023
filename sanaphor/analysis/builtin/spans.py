"""From the model's scores for one window to spans of words. Here a span is its first and its last word."""

import numpy as np

from sanaphor.analysis.builtin.windows import Floats, Ints
from sanaphor.models import ModelDescription

POS = tuple("X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split())
"""The parts of speech of Universal Dependencies. An array of them holds indexes into this."""

_HEAD_WITHIN = 50
"""A head is looked for among this many words, since the input may mark a span of any length."""
_HEAD_FITNESS = np.array(
    [{"NOUN": 2, "PROPN": 2, "PRON": 2, "NUM": 1, "PUNCT": -4, "PART": -4}.get(pos, 0) for pos in POS]
)


def best_spans(
    scores: Floats, sentence_of: Ints, model: ModelDescription, threshold: str
) -> tuple[Ints, Ints]:
    """Return the first and last words of the spans that score over the named threshold, in text order."""
    longest, most = (
        model.windows["longest_span"],
        3 + int(model.thresholds["candidates_per_word"] * len(scores)),
    )
    firsts, lasts = np.divmod(np.flatnonzero(scores > model.thresholds[threshold]), len(scores))
    possible = (firsts <= lasts) & (lasts - firsts < longest) & (sentence_of[firsts] == sentence_of[lasts])
    firsts, lasts = firsts[possible], lasts[possible]
    best = np.argsort(-scores[firsts, lasts], kind="stable")[:most]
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
    width = min(_HEAD_WITHIN, int((lasts - firsts).max(initial=0)) + 1)
    words = np.minimum(firsts[:, None] + np.arange(width), lasts[:, None])
    governor = governors[words]
    outside = (governor < firsts[:, None]) | (governor > lasts[:, None]) | (governor == words)
    heads: Ints = firsts + (3 * outside + _HEAD_FITNESS[pos[words]]).argmax(axis=1)
    return heads
