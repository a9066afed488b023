"""Find the turns of a transcript, a chat log or a script, and those that the input gave."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from sanaphor.analysis.speech.labels import LabelKind, voices
from sanaphor.analysis.speech.lines import BLANK_LINE, Line, find_lines, stripped
from sanaphor.analysis.speech.turn_openings import Opening, Style, find_openings, is_time
from sanaphor.document import Document, Span, Speech, SpeechKind
from sanaphor.names.first_names import folded

QUESTIONER, ANSWERER = "q", "a"

_FIRST_PERSON = re.compile(r"\b(?:I|i(?=[ '’])|[Mm]y|me)\b")
_TALK = re.compile(
    rf"{_FIRST_PERSON.pattern}|\b(?i:you|your|we|yes|yeah|okay|ok|thanks|hi|hello|hey|sorry)\b|\?"
)
_SWORN = re.compile(
    r"(?P<label>\b(?:[A-Z][A-Za-z'’.-]{1,20} ){1,3}[A-Z][A-Za-z'’-]{1,20}),\s[^.?]{0,100}?\b(?:sworn|affirmed)\b"
    r"|(?i:deposition|testimony) (?:of|OF) (?P<deponent>(?:[A-Z][A-Za-z'’.-]{1,20} ){1,3}[A-Z][A-Za-z'’-]{1,20})"
)
_SAME_AS = {"question": QUESTIONER, "qn": QUESTIONER, "answer": ANSWERER, "ans": ANSWERER}
_LOOK_AHEAD = 600
_LONGEST_HEADING = 200
_KNOWN = (LabelKind.PERSON, LabelKind.ROLE)


def given_turns(document: Document) -> list[Speech]:
    """Return a turn for each run of sentences that have one speaker in the input."""
    turns = []
    for speaker, run in groupby(document.sentences, lambda sentence: sentence.speaker):
        sentences = list(run)
        begin, end = sentences[0].begin, sentences[-1].end
        if speaker and begin < end:
            is_labelled = document.text.startswith(f"{speaker}:", begin, end - 1)
            names = ((begin, begin + len(speaker)),) if is_labelled else ()
            span = stripped(document.text, begin + len(speaker) + 1, end) if is_labelled else (begin, end)
            turns.append(Speech(*span, SpeechKind.TURN, voice=speaker, names=names))
    return turns


def find_turns(text: str, lines: Sequence[Line]) -> list[Speech]:
    """Return the turns among these lines. A turn holds the speaker's words, and not the label."""
    if not (candidates := list(find_openings(lines))):
        return []
    end = lines[-1].end
    if not (openings := _real_openings(text, candidates, end)):
        return []
    spans = [_words(text, a, stop) for a, stop in zip(openings, _stops(openings, end), strict=True)]
    # An article that opens with "Smith: I will win", or prints a few lines of a dialogue, goes on after them.
    is_excerpt = len(openings) == 1 or (
        openings[0].begin - lines[0].begin > _LONGEST_HEADING
        and not any(BLANK_LINE.search(text, *span) for span in spans[:-1])
    )
    if is_excerpt:
        is_headline = (
            len(openings) == 1 and openings[0].style is Style.COLON and openings[0].end < spans[0][0] + 1
        )
        line_end = next(line.end for line in lines if line.end >= spans[-1][0])
        spans[-1] = _first_paragraph(text, spans[-1])
        if is_headline and openings[0].begin == lines[0].begin and text[line_end - 1].isalpha():
            spans[-1] = spans[-1][0], line_end if text[line_end:].lstrip()[:1].isupper() else spans[-1][1]
    turns = [
        Speech(*span, SpeechKind.TURN, voice=_SAME_AS.get(voice, voice), names=(opening.label,))
        for opening, span, voice in zip(openings, spans, voices([o.text for o in openings]), strict=True)
    ]
    if any(turn.voice == QUESTIONER for turn in turns):
        turns = _with_examiners(text, turns, openings, lines[0].begin)
    return [turn for turn in turns if turn.begin < turn.end]


def _stops(openings: Sequence[Opening], end: int) -> list[int]:
    return [*(opening.begin for opening in openings[1:]), end]


def _real_openings(text: str, candidates: Sequence[Opening], end: int) -> list[Opening]:
    """Keep the styles in which people talk. The looser styles count only where there is no plainer one."""
    by_style: dict[Style, list[Opening]] = defaultdict(list)
    for opening in candidates:
        by_style[opening.style].append(opening)
    letters = "".join(opening.text for opening in by_style[Style.QUESTION_OR_ANSWER])
    real = []
    if "QA" in letters or (letters.count("Q") > 1 and "A" not in letters):
        real += by_style.pop(Style.QUESTION_OR_ANSWER) + by_style[Style.EXAMINER]
    # With no questions, "A:" is a speaker like "B:".
    lettered = [o for o in by_style[Style.QUESTION_OR_ANSWER] if ":" in text[o.begin : o.end]]
    stamped = _talking(text, by_style[Style.STAMPED], end, is_known=bool(real))
    typed = sorted(by_style[Style.COLON] + by_style[Style.RUN_IN] + lettered, key=lambda o: o.begin)
    if len(stamped) > 1:
        speakers = {opening.text for opening in stamped}
        typed = [
            o
            for o in typed
            if o.text in speakers and o.style is Style.COLON and o.kind is not LabelKind.HANDLE
        ]
        # In a chat, "Ann: look" at the start of a message is said to Ann.
        starts = {stripped(text, o.end, min(o.end + 20, end))[0] for o in stamped}
        real += stamped + [opening for opening in typed if opening.begin not in starts]
    else:
        real += stamped + _talking(text, typed, end, is_known=bool(real or stamped))
    for style in (Style.LOOSE, Style.OWN_LINE):
        if len(real) < 2 or len(by_style[style]) > 5 * len(real):
            real = max(real, _alternating(text, by_style[style], end), key=len)
    real.sort(key=lambda opening: opening.begin)
    return [b for a, b in pairwise([None, *real]) if b and not (a and b.begin < a.end)]


def _talking(text: str, openings: Sequence[Opening], end: int, *, is_known: bool) -> list[Opening]:
    """Return the openings that are turns, if the text is a conversation or `is_known` to be one."""
    counts = Counter(opening.text for opening in openings)
    say_i, talk = set(), set()
    for opening, stop in zip(openings, _stops(openings, end), strict=False):
        begin, stop = _first_paragraph(
            text, stripped(text, opening.end, min(stop, opening.end + _LOOK_AHEAD))
        )
        if _TALK.search(text, begin, stop):
            talk.add(opening.text)
            if _FIRST_PERSON.search(text, begin, stop):
                say_i.add(opening.text)
    known = {o.text for o in openings if o.kind in _KNOWN or o.style is Style.STAMPED}
    recurring = {label for label, count in counts.items() if count > 1}
    sure = (known & say_i) | (talk & recurring & (known | say_i))
    is_conversation = (
        sure
        or len(say_i) > max(1, len(counts) / 3)
        or len(known & recurring) > 1
        or (len(talk) > len(counts) / 2 and len(talk) > 1 and (say_i or talk <= known))
    )
    if not (is_conversation or is_known):
        return []
    likely = known | say_i | (talk & recurring)
    if len(sure | recurring | say_i) < len(counts) / 4:
        # A few names among many headings, as in a form.
        return []
    is_typed_in_lower_case = any(label.islower() for label in likely if label in recurring or label in known)
    are_capitals = all(label.isupper() for label in likely)
    first = next((o.begin for o in openings if o.text in talk | recurring), 0)
    return [
        opening
        for opening in openings
        if (
            opening.kind is not LabelKind.HANDLE
            or opening.text in known | recurring
            or is_typed_in_lower_case
            or not opening.text.isalpha()
        )
        and (
            opening.text in known
            or (
                opening.text in likely
                and (opening.style is not Style.RUN_IN or opening.text.isupper() or opening.text in recurring)
            )
            or (
                opening.style is Style.COLON
                and opening.begin >= first
                and opening.text.isupper() >= are_capitals
            )
        )
    ]


def _alternating(text: str, openings: Sequence[Opening], end: int) -> list[Opening]:
    """Return the openings of a script. Headings look the same, so the speakers must come back, and talk."""
    openings = [o for o in openings if o.kind is not LabelKind.HANDLE]
    counts = Counter(opening.text for opening in openings)
    are_capitals = sum(o.text.isupper() for o in openings if counts[o.text] > 1) > len(openings) / 3
    openings = [
        o
        for o in openings
        if o.text.isupper() or (not are_capitals and (o.kind in _KNOWN or counts[o.text] > 1))
    ]
    spans = [
        _words(text, o, min(stop, o.end + _LOOK_AHEAD))
        for o, stop in zip(openings, _stops(openings, end), strict=False)
    ]
    spoken = [(o, span) for o, span in zip(openings, spans, strict=True) if span[0] < span[1]]
    talking = sum(bool(_TALK.search(text, *span)) for _, span in spoken)
    say_i = sum(bool(_FIRST_PERSON.search(text, *span)) for _, span in spoken)
    labels = [opening.text for opening, _ in spoken]
    come_back = sum(counts[label] > 1 for label in labels) >= len(labels) * 0.6
    are_people = all(o.kind in _KNOWN for o, _ in spoken) and say_i > len(spoken) / 2
    if len(set(labels)) < 2 or not say_i or talking < len(spoken) * 0.4 or not (come_back or are_people):
        return []
    return [
        opening
        for opening, _ in spoken
        if counts[opening.text] > 1 or opening.kind in _KNOWN or len(spoken) < 8
    ]


def _words(text: str, opening: Opening, stop: int) -> Span:
    begin, end = stripped(text, opening.end, max(stop, opening.end))
    if opening.style is Style.EXAMINER:
        return begin, begin
    # A subtitle's number and time, which come before its label, are not the last speaker's words.
    last_lines = find_lines(text, max(begin, end - _LONGEST_HEADING), end)[1:]
    if last_lines and is_time(last_lines[-1].text):
        while last_lines and (is_time(last_lines[-1].text) or last_lines[-1].text.isdigit()):
            end = last_lines.pop().begin
        begin, end = stripped(text, begin, end)
    is_screenplay = opening.style is Style.OWN_LINE and opening.text.isupper()
    return _first_paragraph(text, (begin, end)) if is_screenplay else (begin, end)


def _first_paragraph(text: str, span: Span) -> Span:
    blank = BLANK_LINE.search(text, *span)
    return stripped(text, span[0], blank.start()) if blank else span


def _with_examiners(
    text: str, turns: Sequence[Speech], openings: Sequence[Opening], begin: int
) -> list[Speech]:
    """Give each question the voice of the latest "BY MR. LANE", and each answer that of the latest witness."""
    result = []
    examiner, witness = QUESTIONER, ANSWERER
    unused: dict[str, Span] = {}
    for turn, opening in zip(turns, openings, strict=True):
        if any(word in text[begin : opening.begin].lower() for word in ("sworn", "affirmed", " of ")):
            for sworn in _SWORN.finditer(text, max(begin, opening.begin - _LOOK_AHEAD), opening.begin):
                if sworn["label"] or not result:
                    group = "label" if sworn["label"] else "deponent"
                    witness = folded(sworn[group])
                    unused[witness] = sworn.span(group)
        begin = opening.end
        if opening.style is Style.EXAMINER:
            examiner = turn.voice
            unused[examiner] = opening.label
        elif turn.voice in (QUESTIONER, ANSWERER, "thewitness", "witness", "thedeponent"):
            voice, other = (examiner, witness) if turn.voice == QUESTIONER else (witness, examiner)
            named = (unused.pop(voice),) if voice in unused else ()
            answers_court = turn.voice not in (QUESTIONER, ANSWERER)
            turn = replace(
                turn, voice=voice, names=named + turn.names, listener="" if answers_court else other
            )
        result.append(turn)
    return result
