"""Find who says each quotation: by its tag, or else by its place in the paragraph or the dialogue."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sanaphor.analysis.speech.attribution.addressing import is_vocative
from sanaphor.analysis.speech.attribution.narration import Narration, Said
from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.attribution.speech_verbs import listener_of
from sanaphor.analysis.speech.attribution.tags import find_tag
from sanaphor.analysis.speech.labels import are_one_name
from sanaphor.document import Mention, Span, Speech

_CONVERSING = re.compile(r"[?!]|\b(?i:you|your|yes|no|oh|sir)\b")
_SHORT = 120
_NEAR = 300
"""In characters: narration longer than this ends a dialogue."""
_FEW_QUOTATIONS = 5
_SENTENCES_BACK = 3


def attribute(parsed: ParsedText, quotations: Sequence[Speech], outer: Span) -> list[Said]:
    """Find the speakers and listeners of the quotations that lie directly inside `outer`."""
    narration = Narration(parsed, quotations, outer)
    for said in narration.quotations:
        if tag := find_tag(narration, said):
            said.speaker, said.tag = tag.speaker, tag.after
            said.listener = found if (found := listener_of(parsed, tag.verb)) is not tag.speaker else None
    dialogue = _Dialogue(narration)
    for index, said in enumerate(narration.quotations):
        said.speaker = said.speaker or dialogue.untagged_speaker(index)
    dialogue.add_listeners()
    return narration.quotations


class _Dialogue:
    def __init__(self, narration: Narration) -> None:
        self._narration, self._parsed, self._all = narration, narration.parsed, narration.quotations
        lively = sum(len(said.text) < _SHORT and bool(_CONVERSING.search(said.text)) for said in self._all)
        self._is_story = len(self._all) > 2 and lively >= len(self._all) / 3
        """Whether the quotations are talk between people, and not statements in a report."""

    def untagged_speaker(self, index: int) -> Mention | None:
        said = self._all[index]
        names = [m for m in self._parsed.mentions_from(*said.span) if m.name]
        called = [name for name in names if is_vocative(self._parsed, name, said.span[0])]
        for find in (self._earlier_in_paragraph, self._later_in_paragraph, self._in_earlier_paragraphs):
            # Nobody calls out their own name.
            if (speaker := find(index)) and all(self._differ(speaker, name) for name in called):
                return speaker
        return None

    def _earlier_in_paragraph(self, index: int) -> Mention | None:
        """Return whoever last spoke or acted in the quotation's paragraph."""
        narration, said = self._narration, self._all[index]
        earlier = (
            self._all[index - 1] if index and self._all[index - 1].last_paragraph == said.paragraph else None
        )
        if earlier and earlier.words.stop == said.words.start and self._converse(earlier, said):
            return self._answerer(index - 1)
        floor = max(earlier.words.stop, earlier.tag.stop) if earlier else narration.words.start
        word, actor = said.words.start - 1, None
        for _ in range(_SENTENCES_BACK):
            if word < floor or narration.paragraph_of(word) != said.paragraph:
                break
            start = self._parsed.sentence(word).start
            if start < floor and earlier and earlier.speaker and earlier.tag:
                break
            sentence = range(max(start, floor), word + 1)
            if actor := narration.actor_in(sentence):
                break
            word = sentence.start - 1
        return actor or (earlier.speaker if earlier else None)

    def _later_in_paragraph(self, index: int) -> Mention | None:
        """Return whoever speaks or acts next in the quotation's paragraph."""
        narration, said = self._narration, self._all[index]
        after, actor = said.words.stop, None
        if after in narration and narration.paragraph_of(after) == said.last_paragraph:
            if said.is_fragment:
                return None
            actor = narration.actor_in(range(after, self._parsed.sentence(after).stop))
        elif self._is_story:
            return None
        later = self._all[index + 1 : index + 2]
        return actor or (later[0].speaker if later and later[0].paragraph == said.last_paragraph else None)

    def _in_earlier_paragraphs(self, index: int) -> Mention | None:
        """In a dialogue the speakers take turns. In a report, the last speaker goes on."""
        narration, said = self._narration, self._all[index]
        before = said.words.start - 1
        if before not in narration.words or narration.paragraph_of(before) == said.paragraph:
            return None
        sentence, previous = self._parsed.sentence(before), self._all[index - 1] if index else None
        if not previous or previous.last_paragraph != said.paragraph - 1:
            return narration.actor_in(sentence)
        if self._converse(previous, said):
            return self._answerer(index - 1)
        has_spoken_since = before > max(previous.tag.stop, previous.words.stop)
        return (narration.speaker_in(sentence) if has_spoken_since else None) or previous.speaker

    def _answerer(self, index: int) -> Mention | None:
        """Return who answers a quotation: the one whom it addresses, or else the last other speaker."""
        said = self._all[index]
        if said.listener:
            return said.listener
        for other in range(index - 1, max(index - _FEW_QUOTATIONS, -1), -1):
            earlier = self._all[other]
            if self._all[other + 1].span[0] - earlier.span[1] > _NEAR:
                break
            is_adjacent = earlier.words.stop == self._all[other + 1].words.start
            is_other_turn = earlier.last_paragraph < said.paragraph or is_adjacent
            if is_other_turn and (not earlier.speaker or self._differ(earlier.speaker, said.speaker)):
                return earlier.speaker
        return None

    def _converse(self, a: Said, b: Said) -> bool:
        """Whether two quotations in a row read as talk between two people."""
        if a.is_fragment or b.is_fragment:
            return False
        both = f"{a.text} {b.text}"
        is_brief_talk = len(self._all) <= _FEW_QUOTATIONS and len(both) < _SHORT and _CONVERSING.search(both)
        return self._is_story or (a.text.endswith("?") and len(a.text) < _SHORT) or bool(is_brief_talk)

    def _differ(self, a: Mention, b: Mention | None) -> bool:
        if b is None or a is b:
            return b is None
        first, second = self._parsed.likely_name(a), self._parsed.likely_name(b)
        return first.lower() != second.lower() and not are_one_name(first, second)

    def add_listeners(self) -> None:
        """In a dialogue, each speaks to the one who spoke just before, or else to the one who answers."""
        exchanges = [
            (a, b)
            for a, b in pairwise(self._all)
            if a.speaker and b.speaker and b.span[0] - a.span[1] < _NEAR
            if self._converse(a, b) and self._differ(a.speaker, b.speaker)
        ]
        for a, b in exchanges:
            b.listener = b.listener or a.speaker
        for a, b in exchanges:
            a.listener = a.listener or b.speaker
        for a, b in (*pairwise(self._all), *pairwise(reversed(self._all))):
            if a.speaker and a.speaker is b.speaker and a.paragraph == b.paragraph:
                b.listener = b.listener or a.listener
