"""Tell whose the "Q." and the "A." of an interview or a deposition are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sanaphor.analysis.speech.transcripts.openings import Opening, Style
from sanaphor.document import Span, Speech
from sanaphor.names.first_names import folded

_QUESTIONS = ("q", "qn", "question")
_ANSWERS = ("a", "ans", "answer")
_WITNESS = ("thewitness", "witness", "thedeponent")
_NAME = r"\b(?:[A-Z][A-Za-z'’.-]{1,20} ){1,3}[A-Z][A-Za-z'’-]{1,20}"
_SWORN = re.compile(rf"(?P<name>{_NAME}),\s[^.?]{{0,100}}?\b(?:sworn|affirmed)\b")
_HEADING = re.compile(rf"(?i:deposition of|testimony of|interview with|interview of) (?P<name>{_NAME})")
_REACH = 600


def with_examiners(text: str, turns: Sequence[Speech], openings: Sequence[Opening]) -> Iterator[Speech]:
    """Give each question the voice of the latest "BY MR. LANE", and each answer the latest witness's."""
    if not any(turn.voice in _QUESTIONS for turn in turns):
        yield from turns
        return
    examiner, witness, position = _QUESTIONS[0], _ANSWERS[0], 0
    unused_names: dict[str, Span] = {}
    for turn, opening in zip(turns, openings, strict=True):
        before = max(position, opening.begin - _REACH), opening.begin
        if found := _SWORN.search(text, *before) or (not position and _HEADING.search(text, *before)):
            witness = folded(found["name"])
            unused_names[witness] = found.span("name")
        position = opening.end
        if opening.style is Style.EXAMINER:
            examiner = turn.voice
            unused_names[examiner] = opening.label
        elif turn.voice in (*_QUESTIONS, *_ANSWERS, *_WITNESS):
            voice, other = (examiner, witness) if turn.voice in _QUESTIONS else (witness, examiner)
            named = (unused_names.pop(voice),) if voice in unused_names else ()
            # "THE WITNESS:" marks words that answer no question of the examiner's.
            listener = "" if turn.voice in _WITNESS else other
            turn = replace(turn, voice=voice, names=named + turn.names, listener=listener)
        yield turn
