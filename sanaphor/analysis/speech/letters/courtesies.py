"""Read a letter's greeting, its sign-off and its signature block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sanaphor.analysis.speech.labels import LabelKind, are_one_name, is_initials, label_kind
from sanaphor.analysis.speech.lines import FIRST_PERSON, Line
from sanaphor.document import Span

_HELLO = (
    r"(?P<formal>(?:my )?dear(?:est)?)|hi|hiya|hello|hey|greetings|(?:good )?(?:morning|afternoon|evening)"
)
_GREETING = re.compile(
    rf"(?i:{_HELLO})\b(?: again)?,? ?"
    r"(?P<name>(?:\b(?:Mrs?|Ms|Mx|Dr|Prof|Rev|Sen|Gov|Hon|St|[A-Z])\.|[^,:;!.?–—]){0,60}?)"
    r" ?(?:(?:[,:;!.–—]| -+)(?P<rest>\s.*)?)?"
)
_SEVERAL = re.compile(r"All|Team|Folks|Guys|Everyone|Colleagues|\w+ (?:and|&) \w+")
_BARE_GREETING = re.compile(r"(?P<name>[^,:!–—]{2,40}?) ?(?:[,:–—]|-{1,2})")
_CLOSING = (
    r"(?:(?:with |my )?(?:very |all )?(?:the )?(?:best|kind|kindest|warm|warmest|many|much|lots of)"
    r"(?: (?:regards|wishes|thanks|love))?|(?:with )?(?:regards|love|thanks|gratitude)|rgds|br|thx|ta"
    r"|(?:(?:many )?thanks|thank you)(?: again| so much| very much| a lot| in advance)?"
    r"(?:(?: and| &)(?: \w+)? (?:regards|wishes))?"
    r"|(?:very )?(?:sincerely|faithfully|truly|respectfully|cordially)(?: yours| submitted)?"
    r"|yours(?: very)?(?: \w+ly| ever| always)?"
    r"|your (?:\w+ )?(?:friend|son|daughter|servant)"
    r"|cheers|hugs|blessings|warmly|fondly|gratefully"
    r"|take care|(?:talk|speak|see you) soon|in solidarity|signed)"
)
_SIGN_OFF = re.compile(
    rf"(?i:{_CLOSING})(?:[,.!]*|(?:[,.!] [-–—]? ?| [-–—] ?|(?<=[a-z]s) )(?P<name>[A-Z].{{0,40}}?)\.?)"
)
_SIGN_OFF_AFTER_TEXT = re.compile(rf"[.?!] +(?i:{_CLOSING})(?:,|[,.!] +(?P<name>[A-Z][^.,?!]{{1,30}})\.?)$")
_SIGNATURE = re.compile(
    r"(?:[-–—~]{1,2} ?|(?:By: ?)?/s/ ?)?"
    r"\**(?P<name>[^,|(*]{1,50}?)\**(?: x+| ?[,|(].*| (?:[-–—]|at|from) .*)?"
)
_ABOVE_NAME = re.compile(r"[-_]{2,}|[\[(]?sign(?:ed|ature)[\])]?", re.IGNORECASE)
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.? ?)?S\b", re.IGNORECASE)
_LONGEST_SIGNATURE = 12
_LONGEST_SIGNATURE_LINE = 70
_LONGEST_NAME = 6
_LONGEST_NOTE = 1000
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


def greeting_on(line: Line, *, is_first: bool, is_mail: bool) -> Greeting | None:
    """Return the greeting on this line. Only a message's first line may be a bare name, or go on after it."""
    if not (match := _GREETING.fullmatch(line.text[:200])):
        return _bare_greeting(line, is_mail=is_mail) if is_first else None
    name, rest, kind = match["name"], (match["rest"] or "").strip(), label_kind(match["name"])
    is_plain = not rest and (match["formal"] or (kind is LabelKind.PERSON and line.text[-1] in ",:!"))
    is_heading = kind is not LabelKind.PERSON and line.text.isupper() and line.text[-1].isalpha()
    if not (is_first or is_plain) or is_heading or len(name.split()) > _LONGEST_NAME:
        return None
    is_sure = bool(name) and (not rest or bool(match["formal"]))
    # "Dear Ann, Bo and Cy," goes on with more names.
    is_list = rest.endswith((",", ":")) and len(rest) < 40 and label_kind(rest.split()[-1][:-1]) in _NAMES
    if kind in _NAMES and not is_list:
        return Greeting(line.span_of(match, "name"), False, is_sure)
    return Greeting(None, is_list or not (name.lower() in _NOBODY or kind), is_sure)


def _bare_greeting(line: Line, *, is_mail: bool) -> Greeting | None:
    if is_mail and " " not in line.text and line.text.isalpha() and label_kind(line.text) is LabelKind.PERSON:
        return Greeting((line.begin, line.end), False, False)
    if not (match := _BARE_GREETING.fullmatch(line.text)):
        return None
    if label_kind(match["name"]) is LabelKind.PERSON:
        return Greeting(line.span_of(match, "name"), False, False)
    return Greeting(None, True, False) if _SEVERAL.fullmatch(match["name"]) else None


def closes_letter(line: Line) -> bool:
    return len(line.text) < _LONGEST_SIGNATURE_LINE and bool(_SIGN_OFF.fullmatch(line.text))


def find_sign_off(text: str, lines: Sequence[Line], sender: str, reader: str) -> SignOff | None:
    """Return the sign-off among a message's lines. `sender` and `reader` are their names, or empty."""
    for index, line in enumerate(lines):
        if index and closes_letter(line):
            match = _SIGN_OFF.fullmatch(line.text)
        else:
            match = _SIGN_OFF_AFTER_TEXT.search(line.text, max(len(line.text) - _LONGEST_SIGNATURE_LINE, 0))
        if not match:
            continue
        if name := match["name"]:
            # "Thanks, Ann" may be said to Ann, unless the reader or the sender is known.
            is_thanks = match[0].lstrip(".?! ").lower().startswith("th") and not (
                reader or are_one_name(name, sender)
            )
            is_last = all(map(_is_signature_line, lines[index + 1 : index + 3]))
            may_be_said_to = (
                is_thanks and (match.re is not _SIGN_OFF or line.text[-1] in ".!")
            ) or are_one_name(name, reader)
            if is_last and label_kind(name) in _NAMES and not may_be_said_to:
                return _signed(text, lines, index, line.span_of(match, "name"), is_sure=True)
        elif sign_off := _signature_below(text, lines, index):
            return sign_off
        elif line.text.endswith(",") and match.re is _SIGN_OFF:
            return SignOff((), _last_line(lines, index), is_sure=False)
    return _bare_signature(text, lines, sender, reader)


def _signature_below(text: str, lines: Sequence[Line], closing: int) -> SignOff | None:
    """Return the name on the next line, or the signed one below the name of a firm."""
    below = range(closing + 1, min(closing + 5, len(lines)))
    signed = [n for n in below if "/s/" in lines[n].text or _ABOVE_NAME.fullmatch(lines[n - 1].text)]
    is_firm = bool(below) and lines[below[0]].text.isupper()
    for index in (*signed, *below[:1]) if is_firm else (*below[:1], *signed):
        if name := _signature(lines[index]):
            return _signed(text, lines, index, name, is_sure=True)
    return None


def _bare_signature(text: str, lines: Sequence[Line], sender: str, reader: str) -> SignOff | None:
    """Return a name that stands alone on a line, after the last sentence."""
    first = len(lines)
    while first > max(len(lines) - _LONGEST_SIGNATURE, 1) and _is_signature_line(lines[first - 1]):
        first -= 1
    for index in range(first, len(lines)):
        if not (span := _signature(lines[index])) or lines[index - 1].text.endswith(":"):
            continue
        name = text[slice(*span)]
        is_person = label_kind(name) is LabelKind.PERSON or is_initials(name)
        is_closing = index == first + 1 and lines[first].text.endswith(",")
        follows_text = index == first or is_closing or lines[index - 1].text == "--"
        # An address need not show its owner's name.
        is_free = (not sender or "@" in sender) and not are_one_name(name, reader)
        if are_one_name(name, sender) or (is_free and is_person and follows_text):
            # A note may have no greeting, but an article that ends with its author's name is no letter.
            is_note = (
                lines[index].begin - lines[0].begin < _LONGEST_NOTE and lines[index - 1].text[-1] in ".?!"
            )
            says_i = is_note and any(FIRST_PERSON.search(line.text) for line in lines[:index])
            return _signed(text, lines, index, span, is_sure=says_i and label_kind(name) is LabelKind.PERSON)
    return None


def _signature(line: Line) -> Span | None:
    match = _SIGNATURE.fullmatch(line.text) if len(line.text) < _LONGEST_SIGNATURE_LINE else None
    if not match or label_kind(match["name"]) not in _NAMES:
        return None
    begin, end = line.span_of(match, "name")
    name = match["name"]
    if name.endswith(".") and len(name.split()[-1]) > 3:
        return (begin, end - 1) if label_kind(name) is LabelKind.PERSON and " " in name else None
    return begin, end


def _is_signature_line(line: Line) -> bool:
    ends_in_word = line.text.split()[-1].islower() or line.text[:-1].isalpha()
    is_sentence = line.text.endswith((".", "?", "!", ":")) and ends_in_word
    return bool(_POSTSCRIPT.match(line.text)) or (
        len(line.text) < _LONGEST_SIGNATURE_LINE and not is_sentence
    )


def _signed(text: str, lines: Sequence[Line], index: int, name: Span, *, is_sure: bool) -> SignOff:
    """Add the fuller name that a signature block gives below the sign-off."""
    block = (_signature(line) for line in lines[index + 1 : index + 5])
    fuller = [span for span in block if span and are_one_name(text[slice(*name)], text[slice(*span)])]
    return SignOff((name, *fuller[:1]), _last_line(lines, index), is_sure)


def _last_line(lines: Sequence[Line], index: int) -> int:
    for position in range(index + 1, len(lines)):
        if _POSTSCRIPT.match(lines[position].text):
            return len(lines) - 1
        if position > index + _LONGEST_SIGNATURE or not _is_signature_line(lines[position]):
            return position - 1
    return len(lines) - 1
