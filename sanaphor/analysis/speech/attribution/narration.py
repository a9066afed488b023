"""The quotations of one level, and the narration around them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.attribution.speech_verbs import reports_speech, subject_of
from sanaphor.analysis.speech.quotations import MARKS
from sanaphor.document import Mention, Span, Speech

_BREAK = re.compile(rf"\n(?:[^\S\n]|>)*+\n|(?P<stop>[.?!:…—–-] ?[{MARKS}]{{0,3}})[^\S\n]{{0,9}}\n(?![a-z])")
_WRAP_WIDTHS = range(55, 100)
_MAIN_VERBS = ("root", "parataxis", "conj")


@dataclass(slots=True, eq=False)
class Said:
    """A quotation while its speaker is looked for."""

    span: Span
    text: str
    """With no marks."""
    words: range
    paragraph: int
    last_paragraph: int
    is_fragment: bool
    """Whether it is a part of the reporter's own clause: He called it "a waste of money"."""
    speaker: Mention | None = None
    listener: Mention | None = None
    tag: range = range(0)
    """The words after it that say who speaks."""


class Narration:
    """The words of a text, turn, letter or quotation that lie outside the quotations in it."""

    def __init__(self, parsed: ParsedText, quotations: Sequence[Speech], outer: Span) -> None:
        self.parsed, self.words = parsed, parsed.index.touched(outer)
        self._breaks = [
            found.end() for found in _BREAK.finditer(parsed.text, *outer) if _ends_paragraph(found)
        ]
        self.quotations = [said for speech in quotations if (said := self._said(speech)).words]
        self._starts = [said.words.start for said in self.quotations]

    def _said(self, speech: Speech) -> Said:
        span = speech.begin, speech.end
        text, words = (
            self.parsed.text[slice(*span)].lstrip("—").strip(f"{MARKS} "),
            self.parsed.index.touched(span),
        )
        first, last = (bisect_right(self._breaks, offset) for offset in (speech.begin, speech.end - 1))
        before = words.start - 1
        follows_word = before in self.words and self.parsed.word(before).isalpha()
        is_fragment = follows_word and self.paragraph_of(before) == first and not text[:1].isupper()
        return Said(span, text, words, first, last, is_fragment)

    def __contains__(self, word: int) -> bool:
        before = bisect_right(self._starts, word) - 1
        return word in self.words and (before < 0 or word not in self.quotations[before].words)

    def paragraph_of(self, word: int) -> int:
        return bisect_right(self._breaks, self.parsed.tokens[word].begin)

    def possible(self, speaker: Mention | None) -> Mention | None:
        """Return the mention if it can be a speaker: it is no date, and is not itself quoted."""
        return speaker if speaker and (speaker.head or 0) in self and speaker.category != "time" else None

    def speaker_in(self, words: range) -> Mention | None:
        """Return the subject of a main speech verb among these words."""
        parsed = self.parsed
        for word in words:
            if parsed.tokens[word].relation in _MAIN_VERBS and word in self and reports_speech(parsed, word):
                found = self.possible(subject_of(parsed, word))
                if found and (
                    found.category in ("person", "organization") or parsed.word(word) in ("said", "says")
                ):
                    return found
        return None

    def actor_in(self, words: range) -> Mention | None:
        """Return whoever speaks in these words, or else the one person who acts in them."""
        if speaker := self.speaker_in(words):
            return speaker
        root = next((w for w in words if self.parsed.tokens[w].relation == "root" and w in self), None)
        found = None if root is None else self.possible(subject_of(self.parsed, root))
        return found if found and self.parsed.is_one_person(found) else None


def _ends_paragraph(found: re.Match[str]) -> bool:
    """Whether a line break is more than hard wrapping. A line of dialogue may fill the width by chance."""
    text, stop = found.string, found["stop"]
    if not stop or stop[-1] in MARKS or text[found.end() : found.end() + 9].lstrip()[:1] in f"{MARKS}—":
        return True
    line_start = text.rfind("\n", max(found.start() - _WRAP_WIDTHS.stop, 0), found.start())
    return found.start() - line_start not in _WRAP_WIDTHS
