"""Find who says each quotation: by the speech verb beside it, or by its place in the paragraph or dialogue."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from sanaphor.analysis.speech.labels import are_one_name
from sanaphor.analysis.speech.parsed_text import ParsedText, subject_form
from sanaphor.analysis.speech.speech_verbs import (
    listener_of,
    phrase_before,
    phrase_from,
    reports_speech,
    subject_of,
)
from sanaphor.document import Mention, Span, Speech

_MARKS = "\"“”„«»`'‘’ "
_PARAGRAPH_BREAK = re.compile(r"""\n[ \t\r>]*+\n|[.?!:…"”’'][ \t\r]{0,9}\n(?![a-z])""")
_CONVERSING = re.compile(r"[?!]|\b(?i:you|your|yes|no|oh|sir)\b")
_LONGEST_TAG = 40
_NEAR = 400
"""In characters: narration longer than this ends a dialogue."""


@dataclass(slots=True)
class Said:
    """A quotation while its speaker is looked for."""

    speech: Speech
    words: range
    paragraph: int
    last_paragraph: int
    speaker: Mention | None = None
    listener: Mention | None = None
    tag: range = range(0)
    """The words outside it that say who speaks."""
    is_stated: bool = False
    """Whether a speech verb gives the speaker, and not just the layout."""


def attribute(parsed: ParsedText, siblings: Sequence[Speech], outer: Span) -> list[Said]:
    """Find the speakers of the quotations that lie directly inside `outer`, in the order of the text."""
    return _Attributor(parsed, siblings, outer).run()


class _Attributor:
    def __init__(self, parsed: ParsedText, siblings: Sequence[Speech], outer: Span) -> None:
        self._parsed, self._outer = parsed, parsed.index.touched(outer)
        self._breaks = [found.end() for found in _PARAGRAPH_BREAK.finditer(parsed.text, *outer)]
        self._all = [
            Said(s, words, bisect_right(self._breaks, s.begin), bisect_right(self._breaks, s.end - 1))
            for s in siblings
            if (words := parsed.index.touched((s.begin, s.end)))
        ]
        self._starts = [said.words.start for said in self._all]

    def run(self) -> list[Said]:
        for said in self._all:
            if verb_and_speaker := self._tag_after(said) or self._tag_in_sentence(said):
                verb, said.speaker = verb_and_speaker
                said.listener, said.is_stated = listener_of(self._parsed, verb), True
                if said.listener is said.speaker:
                    said.listener = None
        for index, said in enumerate(self._all):
            said.speaker = said.speaker or self._from_paragraph(index) or self._from_earlier_paragraphs(index)
        self._add_listeners()
        return self._all

    def _is_narration(self, word: int) -> bool:
        before = bisect_right(self._starts, word) - 1
        return word in self._outer and (before < 0 or word not in self._all[before].words)

    def _paragraph_of(self, word: int) -> int:
        return bisect_right(self._breaks, self._parsed.tokens[word].begin)

    def _outside(self, mention: Mention | None) -> Mention | None:
        is_possible = mention and self._is_narration(mention.head or 0) and mention.category != "time"
        return mention if is_possible else None

    def _inside(self, said: Said) -> str:
        return self._parsed.text[said.speech.begin : said.speech.end].strip(_MARKS)

    def _is_fragment(self, said: Said) -> bool:
        """Whether it is a part of the reporter's own clause: He called it "a waste of money"."""
        before = said.words.start - 1
        if before not in self._outer or self._paragraph_of(before) != said.paragraph:
            return False
        return self._parsed.word(before).isalpha() and not self._inside(said)[:1].isupper()

    def _tag_after(self, said: Said) -> tuple[int, Mention] | None:
        """Read the tag in `"No," said Ann` or `"No," Ann said`."""
        parsed, first = self._parsed, said.words.stop
        ending = self._inside(said)[-1:]
        if parsed.word(first) in (",", "-", "--", "—", "–"):
            first, ending = first + 1, ending if ending in "?!" else ","
        if not self._is_narration(first) or self._paragraph_of(first) != said.last_paragraph:
            return None
        stop = first
        while (
            stop < first + _LONGEST_TAG
            and self._is_narration(stop)
            and parsed.word(stop) not in (".", "?", "!", ";", ":")
        ):
            stop += 1
        is_lower_case = parsed.text[parsed.tokens[first].begin].islower()
        if ending not in ",?!—–-" and not (is_lower_case and ending == "."):
            # After a full stop, `Ann said.` reports this quotation, and `Ann said that...` does not.
            if parsed.word(stop - 1) not in ("said", "says", "wrote") or parsed.word(stop) != ".":
                return None
        elif ending != "," and not is_lower_case and parsed.word(stop) == ":":
            return None
        if (
            self._is_fragment(said)
            and self._verb_before(said) is not None
            and not reports_speech(parsed, stop - 1)
        ):
            return None
        said.tag = range(first, stop)
        return self._read_tag(
            said.tag, any_verb=not self._is_fragment(said) and (ending == "," or is_lower_case)
        )

    def _read_tag(self, tag: range, *, any_verb: bool) -> tuple[int, Mention] | None:
        parsed, tokens = self._parsed, self._parsed.tokens
        if (
            not tag
            or tokens[tag.start].pos in ("CCONJ", "SCONJ")
            or parsed.word(tag.start) in ("which", "who")
        ):
            return None
        verbs = [word for word in tag if reports_speech(parsed, word)]
        verbs += [word for word in tag if any_verb and tokens[word].tag in ("VBD", "VBZ")][:1]
        if not verbs:
            return None
        verb = min(verbs)
        if all(tokens[word].pos in ("ADV", "AUX") for word in range(tag.start, verb)):
            if parsed.word(verb).endswith("ing") and parsed.word(verb) != "according":
                return None
            after = verb + 1 + (parsed.word(verb + 1) in ("to", "on", "out"))
            speaker = phrase_from(parsed, after)
        else:
            speaker = phrase_from(parsed, tag.start)
            if not speaker or speaker.end > tokens[verbs[0]].begin:
                speaker = subject_of(parsed, verbs[0]) or phrase_before(parsed, verb)
            verb = verbs[0]
        return (verb, found) if (found := self._outside(speaker)) else None

    def _narration_before(self, said: Said) -> list[int]:
        """Return the words of its sentence before it that are not quoted, the nearest first."""
        parsed, before = self._parsed, said.words.start - 1
        if before not in self._outer or parsed.word(before) in (".", "?", "!"):
            return []
        is_own_paragraph = self._paragraph_of(before) != said.paragraph
        if (is_own_paragraph and parsed.word(before) not in (":", ",")) or not self._is_narration(before):
            return []
        start = parsed.sentence(before).start
        # The model may end a sentence after a quotation, in the middle of `"No," he said, "never."`
        return [word for word in range(before, start - 1, -1) if self._is_narration(word)]

    def _verb_before(self, said: Said) -> int | None:
        parsed, words = self._parsed, self._narration_before(said)
        verbs = [word for word in words if reports_speech(parsed, word)]
        if len(verbs) > 1 and said.words.start - verbs[0] > 3:
            # Of several verbs, the one that the quotation hangs on is best.
            word = said.words.start + 1
            for _ in range(12):
                if (word := parsed.tokens[min(word, len(parsed.tokens) - 1)].head or 0) in verbs:
                    return word
        return verbs[0] if verbs else None

    def _tag_in_sentence(self, said: Said) -> tuple[int, Mention] | None:
        """Read `Ann said, "No"`, `Ann called it "a waste"` and `It is "a waste of money", Ann said`."""
        parsed, words = self._parsed, self._narration_before(said)
        if not words:
            return None
        verb = self._verb_before(said)
        later = (
            w
            for w in range(said.words.stop, parsed.sentence(said.words.stop - 1).stop)
            if self._is_narration(w)
        )
        if verb is None and self._inside(said)[-1:] != ".":
            verb = next((word for word in later if reports_speech(parsed, word)), None)
        if verb is None and (parsed.word(words[0]) == ":" or not self._is_fragment(said)):
            speaker = self._actor(range(words[-1], words[0] + 1))
            return (words[0], speaker) if speaker and parsed.word(words[0]) in (":", ",") else None
        if verb is None:
            return None
        speaker = self._outside(subject_of(parsed, verb)) or self._outside(phrase_before(parsed, verb))
        if (
            not speaker
            and (verb == words[-1] or parsed.tokens[verb - 1].pos == "PUNCT")
            and parsed.tokens[verb].tag != "VBG"
        ):
            speaker = self._outside(phrase_from(parsed, verb + 1))
        speaker = speaker or self._actor(range(words[-1], words[0] + 1))
        return (verb, speaker) if speaker else None

    def _actor(self, words: range, *, speaking: bool = False) -> Mention | None:
        """Return the person who speaks in these words of narration, or else the one who acts in them."""
        parsed = self._parsed
        narration = [word for word in words if self._is_narration(word)]
        verbs = [
            w
            for w in narration
            if reports_speech(parsed, w) and parsed.tokens[w].relation in ("root", "parataxis", "conj")
        ]
        for verb in verbs:
            if (found := self._outside(subject_of(parsed, verb))) and (
                found.category in ("person", "organization") or parsed.word(verb) in ("said", "says")
            ):
                return found
        roots = [] if speaking else [word for word in narration if parsed.tokens[word].relation == "root"]
        found = self._outside(subject_of(parsed, roots[0])) if roots else None
        return found if found and parsed.is_one_person(found) else None

    def _from_paragraph(self, index: int) -> Mention | None:
        """Return whoever last spoke or acted in the quotation's paragraph, or else next does."""
        parsed, said = self._parsed, self._all[index]
        earlier = (
            self._all[index - 1] if index and self._all[index - 1].last_paragraph == said.paragraph else None
        )
        floor = max(earlier.words.stop, earlier.tag.stop) if earlier else self._outer.start
        word, actor = said.words.start - 1, None
        for _ in range(3):
            if word < floor or self._paragraph_of(word) != said.paragraph:
                break
            sentence = range(max(parsed.sentence(word).start, floor), word + 1)
            if earlier and earlier.speaker and sentence.start > parsed.sentence(word).start:
                break
            if speaker := self._actor(sentence, speaking=True):
                return actor or speaker
            actor = actor or self._actor(sentence)
            word = sentence.start - 1
        if actor:
            return actor
        if earlier and earlier.speaker:
            is_answer = earlier.words.stop == said.words.start and self._inside(earlier).endswith("?")
            said.listener = earlier.speaker if is_answer else earlier.listener
            return earlier.listener if is_answer else earlier.speaker
        later = self._all[index + 1] if index + 1 < len(self._all) else None
        after = said.words.stop
        if (
            self._is_narration(after)
            and self._paragraph_of(after) == said.last_paragraph
            and not self._is_fragment(said)
        ):
            return self._actor(range(after, parsed.sentence(after).stop))
        return later.speaker if later and later.paragraph == said.last_paragraph else None

    def _from_earlier_paragraphs(self, index: int) -> Mention | None:
        """In a dialogue the speakers take turns. In a report, a paragraph in marks goes on with the last one."""
        parsed, said = self._parsed, self._all[index]
        before = said.words.start - 1
        if before not in self._outer or self._paragraph_of(before) == said.paragraph:
            return None
        last = self._previous_paragraph(index)
        if last is not None and self._all[last].last_paragraph == said.paragraph - 1:
            previous = self._all[last]
            if not self._converse(previous, said):
                actor = (
                    self._actor(parsed.sentence(before), speaking=True)
                    if before >= max(previous.tag.stop + 1, previous.words.stop)
                    else None
                )
                return actor or previous.speaker
            other = self._previous_paragraph(last)
            answerer = self._all[other].speaker if other is not None else None
            return answerer if answerer and self._differ(answerer, previous.speaker) else previous.listener
        return self._actor(parsed.sentence(before))

    def _previous_paragraph(self, index: int) -> int | None:
        """Return the last quotation of an earlier paragraph, if it is near."""
        said = self._all[index]
        for other in range(index - 1, max(index - 9, -1), -1):
            if self._all[other].last_paragraph < said.paragraph:
                return (
                    other if self._all[other + 1].speech.begin - self._all[other].speech.end < _NEAR else None
                )
        return None

    def _converse(self, a: Said, b: Said) -> bool:
        """Whether two quotations in a row read as talk between two people, and not as statements in a report."""
        first, second = self._inside(a), self._inside(b)
        if self._is_fragment(a) or self._is_fragment(b):
            return False
        if first.rstrip(",").endswith("?") or self._is_dialogue:
            return True
        return (
            len(self._all) < 6
            and len(first) + len(second) < 120
            and bool(_CONVERSING.search(first) or _CONVERSING.search(second))
        )

    @property
    def _is_dialogue(self) -> bool:
        if not hasattr(self, "_share"):
            lively = sum(
                bool(_CONVERSING.search(inside := self._inside(said))) and len(inside) < 120
                for said in self._all
            )
            self._share = lively / len(self._all)
        return self._share >= 0.33 and len(self._all) > 2

    def _differ(self, a: Mention, b: Mention | None) -> bool:
        if b is None:
            return True
        if a is b or (subject_form(a) and subject_form(a) == subject_form(b) == "i"):
            return False
        first, second = self._parsed.likely_name(a), self._parsed.likely_name(b)
        return first.lower() != second.lower() and not are_one_name(first, second)

    def _add_listeners(self) -> None:
        """In a dialogue, each speaks to the one who spoke just before, or else to the one who answers."""
        pairs = [
            (a, b)
            for a, b in zip(self._all, self._all[1:], strict=False)
            if a.speaker
            and b.speaker
            and b.speech.begin - a.speech.end < _NEAR / 2
            and a.speaker is not b.speaker
            and self._converse(a, b)
            and self._differ(a.speaker, b.speaker)
        ]
        for a, b in pairs:
            b.listener = b.listener or a.speaker
        for a, b in pairs:
            a.listener = a.listener or b.speaker
        for order in (self._all, self._all[::-1]):
            for a, b in zip(order, order[1:], strict=False):
                if a.speaker and a.speaker is b.speaker and a.paragraph == b.paragraph:
                    b.listener = b.listener or a.listener
