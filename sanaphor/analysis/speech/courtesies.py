"""Read a letter's greeting, its sign-off and its signature block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sanaphor.analysis.speech.labels import LabelKind, are_one_name, is_initials, label_kind
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import Span

_GREETING = re.compile(
    r"(?i:(?P<formal>(?:my )?dear(?:est)?)|hi|hiya|hello|hey|greetings|(?:good )?(?:morning|afternoon|evening))\b"
    r"(?: again)?,? ?(?P<name>(?:\b(?:Mrs?|Ms|Mx|Dr|Prof|Rev|Sen|Gov|Hon|St|[A-Z])\.|[^,:;!.?–—]){0,60}?)"
    r"(?:(?:[,:;!.–—]| -+)(?P<rest>\s.*)?)?"
)
_BARE_GREETING = re.compile(r"(?P<name>[^,:!–—]{2,40}?) ?(?:[,:–—]|-{1,2})")
_CLOSING = (
    r"(?:(?:with |my )?(?:very |all )?(?:the )?(?:best|kind|kindest|warm|warmest|many|much|lots of)"
    r"(?: (?:regards|wishes|thanks|love))?|(?:with )?(?:regards|love|thanks|gratitude)|rgds|br|thx|ta"
    r"|(?:thanks|thank you)(?: again| so much| very much| a lot| in advance|(?: and| &)(?: \w+)? regards)?"
    r"|(?:very )?(?:sincerely|faithfully|truly|respectfully|cordially)(?: yours| submitted)?"
    r"|yours(?: very)?(?: sincerely| faithfully| truly| ever| respectfully)?|your (?:\w+ )?(?:friend|son|daughter|servant)"
    r"|cheers|warmly|fondly|gratefully|take care|(?:talk|speak|see you) soon|in solidarity|signed)"
)
_SIGN_OFF = re.compile(rf"(?i:{_CLOSING})(?:[,.!]*|[,.!]? [-–—]? ?(?P<name>[A-Z].{{0,40}}?)\.?)")
_SIGN_OFF_AFTER_TEXT = re.compile(rf"[.?!] +(?i:{_CLOSING})(?:,|[,.!] +(?P<name>[A-Z][^.,?!]{{1,30}})\.?)$")
_SIGNATURE = re.compile(
    r"(?P<dash>[-–—~]{1,2} ?|(?:By: ?)?/s/ ?)?\**(?P<name>[^,|(*]{1,50}?)\**(?: x+| ?[,|(].*| [-–—] .*)?"
)
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)?S\b", re.IGNORECASE)
_LONGEST_SIGNATURE = 12
_LONGEST_SIGNATURE_LINE = 70
_NAMES = (LabelKind.PERSON, LabelKind.CAPITALISED)
_NOBODY = frozenset(("", "there", "you", "sir", "madam", "sir or madam", "sir/madam"))


class Greeting(NamedTuple):
    name: Span | None
    has_audience: bool
    is_sure: bool
    """Whether it alone shows that the text is a letter."""


class SignOff(NamedTuple):
    names: tuple[Span, ...]
    last_line: int
    """The last line of the letter, with its signature block and postscripts."""
    is_sure: bool


def greeting_on(line: Line, *, is_first: bool) -> Greeting | None:
    """Return the greeting on this line. Only a message's first line may be a bare name, or go on after it."""
    match = _GREETING.fullmatch(line.text[:200])
    if match and (is_first or not match["rest"]):
        name = match["name"]
        is_one = label_kind(name) in _NAMES or (
            name.islower() and label_kind(name) is LabelKind.HANDLE and line.text.islower()
        )
        rest = (match["rest"] or "").strip()
        is_list = (
            len(rest) < 40
            and rest.endswith((",", ":"))
            and label_kind(rest.split()[-1][:-1]) is LabelKind.PERSON
        )
        if len(name.split()) > 6 or not (is_one or is_first or match["formal"]):
            return None
        is_sure = (not rest or bool(match["formal"])) and bool(name)
        if is_one and not is_list:
            return Greeting(line.span_of(match, "name"), False, is_sure)
        is_one_reader = name.lower() in _NOBODY or label_kind(name) is LabelKind.ROLE
        return Greeting(None, is_list or not is_one_reader, is_sure)
    if is_first and (match := _BARE_GREETING.fullmatch(line.text)):
        if label_kind(match["name"]) is LabelKind.PERSON:
            return Greeting(line.span_of(match, "name"), False, False)
        if re.fullmatch(r"All|Team|Folks|Guys|Everyone|Colleagues|\w+ (?:and|&) \w+", match["name"]):
            return Greeting(None, True, False)
    return None


def closes_letter(line: Line) -> bool:
    return len(line.text) < _LONGEST_SIGNATURE_LINE and bool(_SIGN_OFF.fullmatch(line.text))


def find_sign_off(text: str, lines: Sequence[Line], sender: str, reader: str) -> SignOff | None:
    """Return the sign-off among a message's lines. `sender` and `reader` are their names, or empty."""
    for index in range(1, len(lines)) if len(lines) > 1 else range(len(lines)):
        line = lines[index]
        match = (len(line.text) < _LONGEST_SIGNATURE_LINE and _SIGN_OFF.fullmatch(line.text)) or (
            _SIGN_OFF_AFTER_TEXT.search(line.text, max(len(line.text) - _LONGEST_SIGNATURE_LINE, 0))
        )
        if not match:
            continue
        if match["name"]:
            # "Thanks, Ann" is the writer's name only if it is not the reader's, and if nothing more is said.
            is_last = all(_is_signature_line(later) for later in lines[index + 1 : index + 3])
            is_writer = label_kind(match["name"]) in _NAMES and not (
                reader and are_one_name(match["name"], reader)
            )
            is_thanks = match[0].lstrip(".?! ").lower().startswith("th")
            if (
                is_last
                and is_writer
                and (not is_thanks or reader or (sender and are_one_name(match["name"], sender)))
            ):
                return _signed(text, lines, index, line.span_of(match, "name"), is_sure=not is_thanks)
            continue
        for position in range(index + 1, min(index + 4, len(lines))):
            is_next = position == index + 1
            if (name := _signature(lines[position], _NAMES if is_next else _NAMES[:1])) and (
                is_next or "/s/" in lines[position].text or lines[position - 1].text == "--"
            ):
                return _signed(text, lines, position, name, is_sure=True)
        if line.text.endswith(",") and match.re is _SIGN_OFF:
            return SignOff((), _last_line(lines, index), is_sure=False)
    return _bare_signature(text, lines, sender, reader)


def _bare_signature(text: str, lines: Sequence[Line], sender: str, reader: str) -> SignOff | None:
    """Return a name that stands alone on a line, after the last sentence."""
    first = len(lines)
    while first > max(len(lines) - _LONGEST_SIGNATURE, 1) and _is_signature_line(lines[first - 1]):
        first -= 1
    for index in range(first, len(lines)):
        span = _signature(lines[index], _NAMES)
        name = text[slice(*span)] if span else ""
        follows_text = index == first or lines[index - 1].text == "--"
        if not span or (reader and are_one_name(name, reader)) or lines[index - 1].text.endswith(":"):
            continue
        is_person = label_kind(name) is LabelKind.PERSON or is_initials(name)
        if are_one_name(name, sender) if sender else (follows_text and is_person):
            return _signed(text, lines, index, span, is_sure=False)
    return None


def _signature(line: Line, kinds: Sequence[LabelKind]) -> Span | None:
    match = _SIGNATURE.fullmatch(line.text) if len(line.text) < _LONGEST_SIGNATURE_LINE else None
    if not match or label_kind(match["name"]) not in kinds:
        return None
    begin, end = line.span_of(match, "name")
    name = match["name"]
    if name.endswith(".") and len(name.split()[-1]) > 3:
        return (begin, end - 1) if label_kind(name) is LabelKind.PERSON and " " in name else None
    return begin, end


def _is_signature_line(line: Line) -> bool:
    is_sentence = line.text.endswith((".", "?", "!", ":")) and line.text.split()[-1].islower()
    return bool(_POSTSCRIPT.match(line.text)) or (
        len(line.text) < _LONGEST_SIGNATURE_LINE and not is_sentence
    )


def _signed(text: str, lines: Sequence[Line], index: int, name: Span, *, is_sure: bool) -> SignOff:
    """Add the fuller name that a signature block gives below the sign-off."""
    block = (_signature(line, _NAMES) for line in lines[index + 1 : index + 5])
    fuller = [span for span in block if span and are_one_name(text[slice(*name)], text[slice(*span)])]
    return SignOff((name, *fuller[:1]), _last_line(lines, index), is_sure)


def _last_line(lines: Sequence[Line], index: int) -> int:
    for position in range(index + 1, len(lines)):
        if _POSTSCRIPT.match(lines[position].text):
            return len(lines) - 1
        if position > index + _LONGEST_SIGNATURE or not _is_signature_line(lines[position]):
            return position - 1
    return len(lines) - 1
