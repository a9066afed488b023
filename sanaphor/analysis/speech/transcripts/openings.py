"""How transcripts, chat logs and scripts open a turn. `conversations` decides which are real."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from sanaphor.analysis.speech.labels import LabelKind, label_kind
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import Span


class Style(Enum):
    STAMPED = auto()
    """With a time, or in IRC's angle brackets, as programs export it."""
    COLON = auto()
    RUN_IN = auto()
    """With a colon, in the middle of a line."""
    QUESTION_OR_ANSWER = auto()
    EXAMINER = auto()
    """The line "BY MR. LANE:", which says who asks the next questions."""
    LOOSE = auto()
    """With a full stop, a dash, a bare time or the like, all of which prose has too."""
    OWN_LINE = auto()


@dataclass(frozen=True, slots=True)
class Opening:
    begin: int
    end: int
    """Where the speaker's words may begin."""
    label: Span
    text: str
    """The label's."""
    kind: LabelKind
    style: Style

    @property
    def is_someone(self) -> bool:
        """Whether the label alone shows that it stands for a person."""
        return self.kind in (LabelKind.PERSON, LabelKind.ROLE)


_CLOCK = r"\d{1,2}:\d{1,2}+(?::\d{1,2}+)?+(?:[.,]\d{1,3}+)?+(?:\s?[APap]\.?[Mm]\b\.?+)?+"
_DAY = r"(?:\d{1,2} )?[A-Z][a-z]{2,8}(?: \d{1,2}(?:st|nd|rd|th)?)?(?:,? \d{4})?"
_DATE = rf"(?:\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}}|Today|Yesterday|(?=\d|\w+ \d){_DAY}(?<=[\dtdh]))"
_TIME = rf"[\[(]?(?:{_DATE}(?:,? at |,? |T))?{_CLOCK}(?: ?(?:-->|-|–) ?{_CLOCK})?[\])]?"
_NOT_IN_LABEL = r":()\[\]<>*,\"“\t"
_WORDS = rf"[^\s{_NOT_IN_LABEL}](?:[^{_NOT_IN_LABEL}]{{0,48}}?[^\s{_NOT_IN_LABEL}])??"
_LABEL = rf"(?P<label>{_WORDS})"
# Meeting programs may put the surname first.
_LISTED_LABEL = rf"(?P<label>{_WORDS}(?:, [A-Z][a-z]+)??)"
_CAPITALS = r"(?P<label>(?:(?:Mrs?|Ms|Dr|MRS?|MS|DR)\. |[A-Z][a-z]+ )?[A-Z][A-Z' -]{1,30}[A-Z])"
_ASIDE = r"(?: ?\([^()]{1,60}\)| ?\[[^\[\]]{1,60}\]){0,2}"
# The post in "JANE DOE, HOST:" is no clause, as it is in "Jane Doe, the host, said:".
_CLAUSE = r"[^:]*\b(?:said|says|[a-z]+ed|[a-z]+ing|wrote|writes|adds|please|I|you|we)\b[^:]{0,20}:"
_POST = rf"(?:(?:,| --| [-–—]) (?!{_CLAUSE})[^:?!]{{2,70}}?)?"
# A deposition's line numbers, a list's bullets, a captioner's ">>" and Markdown's stars come before all else.
_MARGIN = r"(?:\d{1,2}[ \t]{1,20}(?=[A-Z])|[-•*] |>> ?)?(?:\*\*)?"
_COLON = r"(?:\*\*)? ?:(?:\*\*)?(?:\s|$|(?=[A-Z][a-z' ]))"
# Left for `re` to compile at their first use, since most prose needs none of them.
_PATTERNS = (
    # [10:02] <nick> words
    (Style.STAMPED, rf"(?:{_TIME} {{0,3}})?<[ @+]?(?P<label>[^\s<>/@]{{1,30}})>\s"),
    # 10:02:11 From Ann Lee to Everyone: words
    (Style.STAMPED, rf"{_TIME}\s{{1,4}}From {{1,2}}{_LABEL}(?: {{1,2}}[Tt]o [^:]{{1,70}})?{_COLON}"),
    # 12/03/2021, 14:02 - Ann Lee: words
    (Style.STAMPED, rf"{_MARGIN}{_TIME}(?: ?[-–|:])?\s{{0,8}}\**{_LISTED_LABEL}{_ASIDE}(?:{_COLON}|$)"),
    # Ann Lee  0:03
    (Style.STAMPED, rf"{_MARGIN}\[?{_LISTED_LABEL}\]?\**{_ASIDE}(?:,| [-–—|•])?\s+{_TIME}(?:{_COLON}|$)"),
    # Ann Lee [10:02] words
    (Style.STAMPED, rf"{_MARGIN}{_LABEL}\** ?(?=[\[(]){_TIME}(?<=[\])])\**:?\**\s"),
    (
        Style.EXAMINER,
        rf"{_MARGIN}(?:[A-Z -]{{0,20}}EXAMINATION |QUESTIONS )?(?:BY|By(?=.*:)) {_LABEL}:?$",
    ),
    (Style.QUESTION_OR_ANSWER, rf"{_MARGIN}(?P<label>[QA])(?:\d{{0,4}}[.:)]\**\s|\t| {{2}}| (?=[A-Z]))"),
    (Style.COLON, rf"{_MARGIN}{_LABEL}{_ASIDE}{_POST}{_ASIDE}{_COLON}(?:\s?{_TIME}(?<=[\])]))?"),
    # HAMLET. words
    (Style.LOOSE, rf"{_CAPITALS}(?<!\bGEN|\bCPL|\bSGT|\bCOL|\bSEN|\bREP|\bMRS){_ASIDE}\.(?:\s|$)"),
    # Ann Lee | 10:02 | words, and 10:02 Ann Lee words
    (Style.LOOSE, rf"{_LABEL}(?: \|)? {_CLOCK}(?: \|)? (?=[A-Z])"),
    (Style.LOOSE, rf"\[?{_CLOCK}\]? (?P<label>[A-Z][a-z]+ [A-Z][a-z]+) (?=[A-Z])"),
    (Style.LOOSE, rf"\[{_LABEL}\]:?\s"),
    (Style.LOOSE, rf"{_LABEL}(?: [-–—] |\t|> )"),
    (Style.OWN_LINE, rf"\**{_LABEL}\**{_ASIDE}(?<![.?!])$"),
)
_TIME_ALONE = re.compile(rf"(?:\d{{1,5}}\s+)?{_TIME}")
_RUN_IN = re.compile(
    r"(?<=[.?!…] )(?<!\b[MD][RrSs]\. )(?<!\bM[Rr][Ss]\. )"
    r"(?P<label>(?:[MD][RrSs]{1,2}\. )?[A-Z][\w'’-]{0,20}(?: [A-Z\d][\w'’-]{0,20}){0,2}): "
)
# This quick test passes over most lines of prose.
_MAY_OPEN = re.compile(r"[:<>\[–—\t]| - |[A-Z)]{2}\.|^(?:\d+\s+)?\**[QA](?:\b|\d)")
_LONGEST_OPENING = 160
_LONGEST_LINE_OF_ITS_OWN = 60
_LINE_BREAK = len("\r\n  ")


def find_openings(lines: Sequence[Line]) -> Iterator[Opening]:
    for index, line in enumerate(lines):
        if not (opening := _opening(line)) or (index and _continues(lines[index - 1], opening)):
            continue
        yield _with_time_beside(opening, lines, index) if opening.style is Style.OWN_LINE else opening
        if opening.style in (Style.COLON, Style.QUESTION_OR_ANSWER):
            later = _RUN_IN.finditer(line.text, opening.end - line.begin)
            yield from filter(None, (_from_match(line, match, Style.RUN_IN) for match in later))


def is_time(line: str) -> bool:
    """Whether a line holds only a time stamp."""
    return bool(_TIME_ALONE.fullmatch(line))


def _opening(line: Line) -> Opening | None:
    start = line.text[:_LONGEST_OPENING]
    is_prose = len(start) > _LONGEST_LINE_OF_ITS_OWN or start.endswith((".", "?", "!"))
    if is_prose and not _MAY_OPEN.search(start):
        return None
    for style, pattern in _PATTERNS:
        if (match := re.match(pattern, start)) and (opening := _from_match(line, match, style)):
            return opening
    return None


def _continues(previous: Line, opening: Opening) -> bool:
    """Whether the label is only a word of a wrapped sentence, which happens to begin a line."""
    is_wrapped = len(previous.text) > _LONGEST_LINE_OF_ITS_OWN and previous.text[-1].isalpha()
    if not is_wrapped or opening.style is not Style.COLON or ":" in previous.text[:_LONGEST_LINE_OF_ITS_OWN]:
        return False
    return opening.text.islower() or previous.text.endswith((" of", " the", " in", " by", " from"))


def _from_match(line: Line, match: re.Match[str], style: Style) -> Opening | None:
    if not (kind := label_kind(match["label"])):
        return None
    begin, end = line.begin + match.start(), line.begin + match.end()
    return Opening(begin, end, line.span_of(match, "label"), match["label"], kind, style)


def _with_time_beside(opening: Opening, lines: Sequence[Line], index: int) -> Opening:
    """A name on a line of its own is stamped if its time stands on the next line, or on the one before."""
    before, after = lines[max(index - 1, 0)], lines[min(index + 1, len(lines) - 1)]
    if opening.kind is LabelKind.HANDLE or not (opening.is_someone or " " in opening.text):
        return opening
    if is_time(after.text) and after.begin - opening.end <= _LINE_BREAK:
        return replace(opening, end=after.end, style=Style.STAMPED)
    if is_time(before.text):
        return replace(opening, begin=before.begin, style=Style.STAMPED)
    return opening
