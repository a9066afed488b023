"""Which earlier spans each span may refer to, and what the text shows of each such pair."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sanaphor.analysis.builtin.spans import POS
from sanaphor.analysis.builtin.windows import Flags, Ints
from sanaphor.english import PRONOUNS
from sanaphor.models import ModelDescription

_CONTENT_WORDS = 6
_PROPN = POS.index("PROPN")
_HAS_CONTENT = np.array([pos in ("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X") for pos in POS])
_EDGE_WORDS = frozenset(("the", "a", "an", "this", "that", "these", "those", "s", ""))
_SPAN_DISTANCES = np.array([2, 3, 4, 6, 9, 14, 22, 36, 57, 160])
_SENTENCE_DISTANCES = np.array([1, 2, 3, 5, 9])
_MATCHES = 24
FEATURES = len(_SPAN_DISTANCES) + len(_SENTENCE_DISTANCES) + _MATCHES


@dataclass(frozen=True, slots=True)
class Passage:
    """The words of a document, each with its part of speech, sentence, window, speaker and quotation."""

    words: Sequence[str]
    pos: Ints
    sentence_of: Ints
    window_of: Ints
    speaker_of: Ints
    quotation_of: Ints


class Pairs:
    """Pairs each span with the nearest spans before it, and with a few earlier ones that share a word.

    The spans must be in the order of the text.
    """

    def __init__(
        self, passage: Passage, firsts: Ints, lasts: Ints, heads: Ints, model: ModelDescription
    ) -> None:
        self._near, self._far_count = model.windows["near_antecedents"], model.windows["far_antecedents"]
        self.most_antecedents = self._near + self._far_count
        self._firsts, self._lasts, self._heads = firsts, lasts, heads
        self._sentence = passage.sentence_of[firsts]
        self._window = passage.window_of[firsts]
        self._speaker = passage.speaker_of[firsts]
        self._quotation = passage.quotation_of[heads]
        self._describe(passage)

    def _describe(self, passage: Passage) -> None:
        ids: dict[str, int] = defaultdict(lambda: len(ids) + 1)
        forms = list(map(_matching_form, passage.words))
        word_ids = [ids[form] for form in forms]
        is_proper = (passage.pos == _PROPN).tolist()
        has_content = _HAS_CONTENT[passage.pos].tolist()
        is_specific = [not word[:1].islower() for word in passage.words]
        strings, keys, acronyms, contents, specifics, lookups = [], [], [], [], [], []
        spans = zip(self._firsts.tolist(), self._lasts.tolist(), self._heads.tolist(), strict=True)
        for first, last, head in spans:
            start = first + (first < last and forms[first] in _EDGE_WORDS)
            stop = last + 1 - (start < last and forms[last] in _EDGE_WORDS)
            strings.append(ids["".join(forms[start:stop])])
            # A name is known by its last word, though its first is the syntactic head.
            key = name_start = head
            while is_proper[key] and key < last and is_proper[key + 1]:
                key += 1
            while is_proper[name_start] and name_start > first and is_proper[name_start - 1]:
                name_start -= 1
            pronoun = PRONOUNS.get(forms[key]) if not is_proper[key] else None
            keys.append(ids[pronoun.subject] if pronoun else word_ids[key])
            content = [i for i in range(start, stop) if has_content[i]][:_CONTENT_WORDS]
            padding = [0] * (_CONTENT_WORDS - len(content))
            contents.append([word_ids[i] for i in content] + padding)
            specifics.append([is_specific[i] and (is_proper[i] or i > first) for i in content] + padding)
            initials = "".join([forms[i][:1] for i in content if is_specific[i]])
            acronyms.append(ids[initials] if len(initials) > 1 and is_proper[head] else 0)
            lookups.append((keys[-1], strings[-1], acronyms[-1], *word_ids[name_start:key][:3]))
        self._string, self._key, self._acronym = (np.array(x, np.int32) for x in (strings, keys, acronyms))
        # One row for each place in the span: the comparisons then run along long rows.
        self._content = np.array(contents, np.int32).reshape(-1, _CONTENT_WORDS).T.copy()
        self._specific = np.array(specifics, bool).reshape(-1, _CONTENT_WORDS).T.copy()
        self._far = _far_antecedents(lookups, self._near, self._far_count)

    def antecedents(self, start: int, stop: int) -> Ints:
        """Return a row of earlier spans for each span in the range, nearest first, padded with -1."""
        near = np.maximum(np.arange(start, stop)[:, None] - np.arange(1, min(self._near, stop) + 1), -1)
        return np.hstack((near, self._far[start:stop])) if stop > self._near else near

    def features(self, start: int, antecedents: Ints) -> NDArray[np.uint8]:
        """Return `FEATURES` flags for each pair."""
        i, j = np.arange(start, start + len(antecedents))[:, None], np.maximum(antecedents, 0)
        mine, theirs = self._content.take(i, axis=1), self._content.take(j, axis=1)
        my_specific, their_specific = self._specific.take(i, axis=1), self._specific.take(j, axis=1)
        equal = mine[:, None] == theirs[None]
        only_mine, only_theirs = (mine > 0) & ~equal.any(axis=1), (theirs > 0) & ~equal.any(axis=0)
        overlap = ((mine > 0) & ~only_mine).any(axis=0)
        same_string, same_key = self._string[i] == self._string[j], self._key[i] == self._key[j]
        has_speakers = (self._speaker[i] > 0) & (self._speaker[j] > 0)
        my_quotation, their_quotation = self._quotation[i], self._quotation[j]
        distance, sentences = i - j, self._sentence[i] - self._sentence[j]
        flags = [
            *(distance >= step for step in _SPAN_DISTANCES),
            *(sentences >= step for step in _SENTENCE_DISTANCES),
            same_string,
            _nearest(same_string),
            same_key,
            _nearest(same_key),
            (theirs == self._key[i]).any(axis=0),
            (mine == self._key[j]).any(axis=0),
            overlap,
            overlap & ~only_mine.any(axis=0),
            overlap & ~only_theirs.any(axis=0),
            ((mine > 0) & ~only_mine & my_specific).any(axis=0),
            overlap & (only_mine & my_specific).any(axis=0),
            overlap & (only_theirs & their_specific).any(axis=0),
            (self._acronym[i] == self._string[j]) | (self._acronym[j] == self._string[i]),
            self._lasts[j] >= self._lasts[i],
            self._heads[j] == self._heads[i],
            (self._lasts[j] < self._firsts[i]) & (self._firsts[i] - self._lasts[j] <= 2),
            self._window[i] == self._window[j],
            has_speakers & (self._speaker[i] == self._speaker[j]),
            has_speakers & (self._speaker[i] != self._speaker[j]),
            (my_quotation > 0) & (their_quotation == 0),
            (my_quotation == 0) & (their_quotation > 0),
            (my_quotation > 0) & (their_quotation == my_quotation),
            (their_quotation > 0) & (my_quotation == their_quotation + 1),
            (their_quotation > 0) & (my_quotation > their_quotation + 1),
        ]
        return np.ascontiguousarray(np.moveaxis(np.array(flags), 0, -1)).view(np.uint8)


@lru_cache(maxsize=8192)
def _matching_form(word: str) -> str:
    """ "U.S." matches "US", and "Zoë" matches "Zoe"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word[:100].lower())))


def _nearest(matches: Flags) -> Flags:
    nearest: Flags = matches & (matches.cumsum(axis=1) == 1)
    return nearest


def _far_antecedents(lookups: Sequence[tuple[int, ...]], near: int, count: int) -> Ints:
    far = np.full((len(lookups), count), -1)
    spans_with: dict[int, list[int]] = defaultdict(list)
    for span in range(near + 1, len(lookups)):
        for word in set(lookups[span - near - 1]) - {0}:
            spans_with[word].append(span - near - 1)
        key, *others = lookups[span]
        found = set(spans_with[key][-count // 2 :])
        for word in others:
            found.update(spans_with[word][-3:])
        if found:
            nearest = sorted(found, reverse=True)[:count]
            far[span, : len(nearest)] = nearest
    return far
