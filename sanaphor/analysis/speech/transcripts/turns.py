"""Find the turns of a transcript, a chat log or a script, and those that the input gave."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from sanaphor.analysis.speech.labels import voices
from sanaphor.analysis.speech.lines import BLANK_LINE, Line, find_lines, first_paragraph, stripped
from sanaphor.analysis.speech.transcripts.conversations import real_openings
from sanaphor.analysis.speech.transcripts.examinations import with_examiners
from sanaphor.analysis.speech.transcripts.openings import Opening, Style, find_openings, is_time
from sanaphor.document import Document, Span, Speech, SpeechKind

_LONGEST_HEADING = 200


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
    if openings[0].begin - lines[0].begin > _LONGEST_HEADING or len(openings) == 1:
        spans = _as_excerpts(text, spans, keys, is_named_in_capitals=openings[0].text.isupper())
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


def _as_excerpts(
    text: str, spans: Sequence[Span], keys: Sequence[str], *, is_named_in_capitals: bool
) -> list[Span]:
    """End each exchange with its last paragraph, where an article prints one and then goes on."""
    if len(spans) == 1:
        # "Smith: I will win" is a headline, and "SMITH: Good evening." opens a speech.
        first_line = find_lines(text, *spans[0])[:1]
        if first_line and first_line[0].text[-1].isalpha() and not is_named_in_capitals:
            is_wrapped = text[first_line[0].end : first_line[0].end + 9].lstrip()[:1].islower()
            return [first_paragraph(text, spans[0]) if is_wrapped else first_line[0][:2]]
        return [spans[0] if is_named_in_capitals else first_paragraph(text, spans[0])]
    last_turn_of = {key: index for index, key in enumerate(keys)}
    closes = [
        last == index for index, last in enumerate(accumulate(map(last_turn_of.__getitem__, keys), max))
    ]
    inner = [span for span, is_closing in zip(spans, closes, strict=True) if not is_closing]
    if sum(bool(BLANK_LINE.search(text, *span)) for span in inner) > len(inner) / 5:
        return list(spans)
    return [
        first_paragraph(text, s) if is_closing else s for s, is_closing in zip(spans, closes, strict=True)
    ]
