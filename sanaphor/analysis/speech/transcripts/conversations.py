"""Decide which openings are turns. Glossaries, forms and headings look the same, but nobody talks in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sanaphor.analysis.speech.labels import LabelKind
from sanaphor.analysis.speech.lines import FIRST_PERSON, first_paragraph, stripped
from sanaphor.analysis.speech.transcripts.openings import Opening, Style
from sanaphor.document import Span

_TALK = re.compile(
    rf"{FIRST_PERSON.pattern}|\b(?i:you|your|we|yes|yeah|okay|ok|thanks|hi|hello|hey|sorry)\b|\?"
)
_LOOK_AHEAD = 2000
"""How many characters of each turn are read for signs of talk."""


def real_openings(text: str, candidates: Sequence[Opening], end: int) -> list[Opening]:
    """Return the openings that are turns, in order. `end` is where the last turn must end."""
    by_style: dict[Style, list[Opening]] = defaultdict(list)
    for opening in candidates:
        by_style[opening.style].append(opening)
    lettered, real = by_style[Style.QUESTION_OR_ANSWER], []
    letters = "".join(opening.text for opening in lettered)
    if "QA" in letters or ("QQ" in letters and "A" not in letters):
        real, lettered = lettered + by_style[Style.EXAMINER], []
    # With no questions, "A:" is a speaker like "B:".
    typed = (
        by_style[Style.COLON] + by_style[Style.RUN_IN] + [o for o in lettered if ":" in text[o.begin : o.end]]
    )
    typed = _unquoted(text, sorted(typed, key=lambda opening: opening.begin), end)
    stamped = _talking(text, by_style[Style.STAMPED], end, is_conversation=bool(real))
    if len(stamped) > 1:
        # In a chat, "Ann: look" at the start of a message is said to Ann.
        speakers = {opening.text for opening in stamped if opening.kind is not LabelKind.HANDLE}
        starts = {span[0] for span in _first_words(text, stamped, end)}
        real += [o for o in typed if o.text in speakers and o.style is Style.COLON and o.begin not in starts]
    else:
        real += _talking(text, typed, end, is_conversation=bool(real or stamped))
    real += stamped
    # The looser styles count only where they far outnumber the plainer ones.
    scripts = (_script(text, by_style[style], end) for style in (Style.LOOSE, Style.OWN_LINE))
    if len(script := max(scripts, key=len)) > 3 * len(real) - 2:
        real = script or real
    real.sort(key=lambda opening: opening.begin)
    return real[:1] + [b for a, b in pairwise(real) if a.end <= b.begin]


def _first_words(text: str, openings: Sequence[Opening], end: int) -> Iterator[Span]:
    stops = [*(opening.begin for opening in openings[1:]), end]
    for opening, stop in zip(openings, stops, strict=False):
        limit = max(opening.end, min(stop, opening.end + _LOOK_AHEAD))
        yield first_paragraph(text, stripped(text, opening.end, limit))


def _unquoted(text: str, openings: Sequence[Opening], end: int) -> list[Opening]:
    """Drop the labels before quotation marks, unless they recur. A report introduces its quotations so."""
    counts = Counter(opening.text for opening in openings)
    words = _first_words(text, openings, end)
    return [
        opening
        for opening, (begin, _) in zip(openings, words, strict=True)
        if counts[opening.text] > 1
        or not text.startswith(('"', "“", "‘"), begin)
        or len(counts) < len(openings)
    ]


def _talking(text: str, openings: Sequence[Opening], end: int, *, is_conversation: bool) -> list[Opening]:
    """Return the openings of a conversation, or else those few that plainly introduce someone's words."""
    counts = Counter(opening.text for opening in openings)
    words = list(zip(openings, _first_words(text, openings, end), strict=True))
    talk = {opening.text for opening, span in words if _TALK.search(text, *span)}
    say_i = {opening.text for opening, span in words if FIRST_PERSON.search(text, *span)}
    people = {o.text for o in openings if o.is_someone or o.style is Style.STAMPED}
    recurring = {label for label, count in counts.items() if count > 1}
    speakers = say_i | (people & (talk | recurring))
    if speakers or len(recurring) > 1:
        speakers |= talk & recurring or talk
    share = sum(counts[label] for label in speakers) / max(len(openings), 1)
    is_exchange = len(counts) > 1 and (len(speakers) > 1 or bool(people & say_i)) and bool(talk)
    # In "Fee: what you pay" and "Term: how long you stay", nobody is known to be a person.
    if is_conversation or (is_exchange and share >= 0.5 and (say_i or speakers <= people | recurring)):
        return _in_conversation(openings, speakers | people, recurring)
    return [
        opening
        for opening in openings
        if opening.is_someone
        and not opening.text.islower()
        and opening.text in (say_i if len(counts) > 1 else talk)
    ]


def _in_conversation(openings: Sequence[Opening], speakers: set[str], recurring: set[str]) -> list[Opening]:
    """Keep the known speakers' openings, and those of others that look like them."""
    cases = {_letter_case(label) for label in speakers}
    first = next((opening.begin for opening in openings if opening.text in speakers), 0)
    is_lower_case = sum(opening.text.islower() for opening in openings) > len(openings) / 2

    def is_turn(opening: Opening) -> bool:
        label = opening.text
        if opening.style is Style.STAMPED:
            return True
        if opening.style is Style.RUN_IN:
            return label in speakers and (opening.is_someone or label in recurring or label.isupper())
        if label.isalpha() and label.islower():
            return is_lower_case or (label in speakers and label in recurring)
        return label in speakers or (opening.begin > first and _letter_case(label) in cases)

    return list(filter(is_turn, openings))


def _letter_case(label: str) -> tuple[bool, bool]:
    return label.isupper(), label.islower()


def _script(text: str, openings: Sequence[Opening], end: int) -> list[Opening]:
    """Return the openings of a script. Its speakers must talk, and come back or have people's names."""
    openings = [o for o in openings if o.kind is not LabelKind.HANDLE and o.text[1:] and not o.text.islower()]
    counts = Counter(opening.text for opening in openings)
    if sum(o.text.isupper() and counts[o.text] > 1 for o in openings) > len(openings) / 3:
        openings = [opening for opening in openings if opening.text.split()[-1].isupper()]
    openings = [o for o in openings if o.is_someone or counts[o.text] > 1 or o.text.isupper()]
    words = [
        (o, span)
        for o, span in zip(openings, _first_words(text, openings, end), strict=True)
        if span[0] < span[1]
    ]
    talking = sum(bool(_TALK.search(text, *span)) for _, span in words)
    saying_i = sum(bool(FIRST_PERSON.search(text, *span)) for _, span in words)
    come_back = sum(counts[opening.text] > 1 for opening, _ in words) >= 0.6 * len(words)
    are_people = all(opening.is_someone for opening, _ in words) and saying_i > len(words) / 2
    is_exchange = len({opening.text for opening, _ in words}) > 1 and saying_i and talking >= 0.4 * len(words)
    return [opening for opening, _ in words] if is_exchange and (come_back or are_people) else []
