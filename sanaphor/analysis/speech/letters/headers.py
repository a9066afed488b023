"""Read the lines that open a message: its headers, or "On Monday, Ann Lee wrote:"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sanaphor.analysis.speech.label_words import GROUPS
from sanaphor.analysis.speech.labels import LabelKind, label_kind
from sanaphor.analysis.speech.lines import BLANK_LINE, Line
from sanaphor.document import Span

_FIELDS = "from|to|cc|bcc|sent|sent by|date|subject|re|reply-to|importance|attachments?"
_FIELD = re.compile(rf"\**(?P<field>{_FIELDS})\**[ \t]?:\**\s*", re.IGNORECASE)
_SEPARATOR = re.compile(
    r"(?i:[-_ ]{2,40}(?:Original Message|Forwarded (?:message|by))|Begin forwarded message:)"
)
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+")
_IN_BRACKETS = r"(?:\s?(?:<[^<>]{1,120}>|\[[^\[\]]{1,120}\]|\([^()]{1,80}\))){0,2}"
_END_OF_DATE = r"(?:\d(?:\s?[APap]\.?[Mm]\.?)?(?: [A-Z]{3,4}(?:[+-]\d+)?| [+-]\d{4})?,?|day,)"
_WROTE = re.compile(
    rf"""(?:-{{2,9}}\s)?(?:On\s.{{3,60}}{_END_OF_DATE}\s+)?
    ["']?(?P<name>[^\s<>"\d][^<>"]{{0,60}}?)["']?,?\s?{_IN_BRACKETS}\s+(?:wrote|writes):""",
    re.DOTALL | re.VERBOSE,
)
_SIGN_OF_MAIL = re.compile(r"@|\d:\d\d")
# Lotus Notes adds a path to each name: "Ann Lee/HOU/ECT@ECT".
_ONE_NAME = re.compile(rf"""["']*(?P<name>[^<>\[\]()"/;@]+?)["']*(?:[/@][\w /@&.-]+)?{_IN_BRACKETS};?""")
_POST = re.compile(r"(?P<name>[^,]{1,60} [^,]{1,30}), (?P<post>[^,;@<]{1,60})")
# It also puts the sender and the time above "To:", with no "From:".
_SENT_AT = re.compile(
    r"(?:(?P<sender>.{3,120}?)\s+(?:on )?)?\d\d/\d\d/\d{2,4} \d\d:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?"
)
_FORWARD = re.compile(r"fwd?:", re.IGNORECASE)
_MOST_WRAPPED_LINES = 30
_LONGEST_VALUE = 250
_LINE_BREAK = len(" \r\n> > ")
_SOMEONE = (LabelKind.PERSON, LabelKind.CAPITALISED, LabelKind.ROLE)


@dataclass(frozen=True, slots=True)
class Header:
    lines: int
    """How many lines it takes up."""
    sender: Span | None = None
    reader: Span | None = None
    has_audience: bool = False
    """Whether it is sent to several people, or to a group."""
    is_forwarded: bool = False
    forwards: bool = False
    """Whether its subject says that it passes on the message below it."""


def header_at(text: str, lines: Sequence[Line], index: int) -> Header | None:
    """Return the header that begins on this line, if one does."""
    line = lines[index]
    separator = _SEPARATOR.match(line.text)
    if not (separator or _FIELD.match(line.text) or _sent_at(lines, index)):
        return _wrote(text, lines, index)
    position = index
    if separator:
        following = lines[min(index + 1, len(lines) - 1)].text
        position += 1 + (not line.text.endswith(("-", ":")) and following.endswith("--"))
    values: dict[str, Line] = {}
    if position < len(lines) and (sent := _sent_at(lines, position)):
        position, values["from"] = sent
    position, has_long_list = _read_fields(text, lines, position, values)
    sender, reader = (_one_person(values[field]) if field in values else None for field in ("from", "to"))
    parties = [text[begin:end] for begin, end in filter(None, (sender, reader))]
    # "From: London" and "To: Paris" are a timetable's, unless a subject or a person goes with them.
    is_someone = any(
        "@" in name or (" " in name and label_kind(name) is LabelKind.PERSON) for name in parties
    )
    is_mail = is_someone or values.keys() - {"from", "to"}
    if not separator and not (is_mail and values.keys() & {"from", "to"}):
        return None
    return Header(
        position - index,
        sender,
        None if has_long_list else reader,
        has_audience="to" in values and bool(values["to"].text) and (has_long_list or not reader),
        is_forwarded=bool(separator and "orward" in separator[0]),
        forwards="subject" in values and bool(_FORWARD.match(values["subject"].text)),
    )


def _read_fields(
    text: str, lines: Sequence[Line], position: int, values: dict[str, Line]
) -> tuple[int, bool]:
    """Put each field's value in `values`. Return the next line, and whether "To:" runs over several."""
    has_long_list = False
    while position < len(lines) and (match := _FIELD.match(lines[position].text)):
        line, field = lines[position], match["field"].lower()
        if field in values:
            break
        values[field] = Line(line.begin + match.end(), line.end, line.text[match.end() :])
        position += 1
        # A value is wrapped if another field follows its further lines, with no blank line between.
        for following in range(position, min(position + _MOST_WRAPPED_LINES, len(lines))):
            if lines[following].begin - lines[following - 1].end > _LINE_BREAK:
                break
            if _FIELD.match(lines[following].text):
                has_long_list = has_long_list or (field == "to" and following > position and "," in line.text)
                position = following
                break
            if field in ("subject", "re") or BLANK_LINE.search(text, line.end, lines[following].begin):
                break
    return position, has_long_list


def _sent_at(lines: Sequence[Line], index: int) -> tuple[int, Line] | None:
    """Return the number of the line "To:", and the sender, where a header begins as Lotus Notes writes it."""
    near = [line.text for line in lines[index : index + 4]]
    to = next((n for n, line in enumerate(near) if line.startswith("To:")), 0)
    if not to:
        return None
    line, last = lines[index], to - 1 - near[to - 1].startswith("Please respond to")
    if (
        not 0 <= last <= 1
        or not (sent := _SENT_AT.fullmatch(near[last]))
        or bool(sent["sender"]) == bool(last)
    ):
        return None
    field = _FIELD.match(line.text)
    if last:
        return None if field else (index + to, line)
    start = field.end() if field else 0
    return index + to, Line(line.begin + start, line.begin + sent.end("sender"), sent["sender"][start:])


def _wrote(text: str, lines: Sequence[Line], index: int) -> Header | None:
    begin, is_dated = lines[index].begin, lines[index].text.startswith("On ")
    for count, line in enumerate(lines[index : index + 1 + is_dated], 1):
        if line.text.endswith(("wrote:", "writes:")) and line.end - begin < _LONGEST_VALUE:
            match = _WROTE.fullmatch(text, begin, line.end)
            # A report, too, may say "On Monday, the minister wrote:", and then open a quotation.
            following = text[line.end : line.end + 9].lstrip()[:1]
            is_reply = is_dated and following not in '"“‘' and any(map(str.isdigit, line.text))
            if match and (is_reply or following == ">" or _SIGN_OF_MAIL.search(match[0])):
                return Header(count, _one_person(Line(*match.span("name"), match["name"])))
    return None


def _one_person(value: Line) -> Span | None:
    """Return the name in a field's value, or else the address. A list or a group gives None."""
    if len(value.text) > _LONGEST_VALUE:
        return None
    if _ADDRESS.fullmatch(name := value.text.strip("<>'\"")):
        begin = value.begin + value.text.index(name)
        is_one = GROUPS.isdisjoint(re.split("[._-]", name.partition("@")[0].lower()))
    elif match := _ONE_NAME.fullmatch(value.text):
        begin, name = value.begin + match.start("name"), match["name"].rstrip()
        if (post := _POST.fullmatch(name)) and label_kind(post["post"]) is not LabelKind.PERSON:
            name = post["name"]
        is_one = name.count(",") <= 1 and not _POST.fullmatch(name) and label_kind(name) in _SOMEONE
    else:
        return None
    return (begin, begin + len(name)) if is_one else None
