"""Find the turns of a transcript, a chat log or a script, and those that the input gave."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

from sanaphor.analysis.speech.labels import voices
from sanaphor.analysis.speech.lines import FIRST_PERSON, Line, find_lines, first_paragraph, stripped
from sanaphor.analysis.speech.transcripts.conversations import real_openings
from sanaphor.analysis.speech.transcripts.examinations import with_examiners
from sanaphor.analysis.speech.transcripts.openings import Opening, Style, find_openings, is_time
from sanaphor.document import Document, Span, Speech, SpeechKind

_LONGEST_HEADING = 200
_LONGEST_HEADLINE = 120
_REACH = 1500
_QUOTED = re.compile(r'["“][^"“”]*["”]?')


def given_turns(document: Document) -> list[Speech]:
    """Return a turn for each run of sentences that have one speaker in the input."""
    text, turns = document.text, []
    for speaker, run in groupby(document.sentences, lambda sentence: sentence.speaker):
        sentences = list(run)
        begin, end = sentences[0].begin, sentences[-1].end
        if speaker and begin < end:
            is_labelled = text.startswith(f"{speaker}:", begin, end - 1)
            names = ((begin, begin + len(speaker)),) if is_labelled else ()
            span = stripped(text, begin + len(speaker) + 1, end) if is_labelled else (begin, end)
            turns.append(Speech(*span, SpeechKind.TURN, voice=speaker, names=names))
    return turns


def find_turns(text: str, lines: Sequence[Line]) -> list[Speech]:
    """Return the turns among these lines. A turn holds the speaker's words, and not the label."""
    candidates = list(find_openings(lines))
    if not (openings := real_openings(text, candidates, lines[-1].end) if candidates else []):
        return []
    stops = [*(opening.begin for opening in openings[1:]), lines[-1].end]
    keys = voices([opening.text for opening in openings])
    spans = [_words(text, opening, stop) for opening, stop in zip(openings, stops, strict=True)]
    if _is_headline(openings, lines):
        spans[0] = spans[0][0], lines[0].end
    elif openings[0].begin - lines[0].begin > _LONGEST_HEADING:
        spans = _as_excerpts(text, spans, keys, has_narrator=_says_i(text, lines[0].begin, openings[0].begin))
    turns = [
        Speech(*span, SpeechKind.TURN, voice=key, names=(opening.label,))
        for opening, span, key in zip(openings, spans, keys, strict=True)
    ]
    return [turn for turn in with_examiners(text, turns, openings) if turn.begin < turn.end]


def _words(text: str, opening: Opening, stop: int) -> Span:
    """Return what the speaker says between the opening and `stop`."""
    begin, end = stripped(text, opening.end, stop)
    if opening.style is Style.EXAMINER:
        return begin, begin
    # A subtitle's number and time, which come before its label, are not the last speaker's words.
    last_lines = find_lines(text, max(begin, end - _LONGEST_HEADING), end)[1:]
    if last_lines and is_time(last_lines[-1].text):
        while last_lines and (is_time(last_lines[-1].text) or last_lines[-1].text.isdigit()):
            end = last_lines.pop().begin
        begin, end = stripped(text, begin, end)
    is_screenplay = opening.style is Style.OWN_LINE and opening.text.isupper()
    return first_paragraph(text, (begin, end)) if is_screenplay else (begin, end)


def _is_headline(openings: Sequence[Opening], lines: Sequence[Line]) -> bool:
    """Whether an article opens with a line such as "Smith: I will win", which has no full stop."""
    first = lines[0]
    if len(lines) < 2 or not openings[0].end < first.end or openings[0].style is not Style.COLON:
        return False
    is_followed_by_prose = lines[1].text[0].isupper() and all(o.begin != lines[1].begin for o in openings[:2])
    return first.text[-1].isalpha() and len(first.text) < _LONGEST_HEADLINE and is_followed_by_prose


def _as_excerpts(text: str, spans: Sequence[Span], keys: Sequence[str], *, has_narrator: bool) -> list[Span]:
    """End each exchange with its last paragraph, where an article prints one and then goes on."""
    last_turn_of = {key: index for index, key in enumerate(keys)}
    # An exchange closes where none of those who have spoken speaks again.
    closes = [last == n for n, last in enumerate(accumulate((last_turn_of[key] for key in keys), max))]
    excerpts = []
    for span, is_closing in zip(spans, closes, strict=True):
        paragraph = first_paragraph(text, span) if is_closing else span
        speaks_on = not has_narrator and _says_i(text, paragraph[1], span[1])
        excerpts.append(span if speaks_on else paragraph)
    return excerpts


def _says_i(text: str, begin: int, end: int) -> bool:
    """Whether the start of a stretch of text says "I" outside quotation marks."""
    return bool(FIRST_PERSON.search(_QUOTED.sub("", text[begin : min(end, begin + _REACH)])))
