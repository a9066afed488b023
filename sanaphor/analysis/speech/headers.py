"""Read the lines that open a message: its headers, or "On Monday, Ann Lee wrote:"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sanaphor.analysis.speech.labels import LabelKind, label_kind
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import Span

_FIELD = re.compile(
    r"\**(?P<field>from|to|cc|bcc|sent|sent by|date|subject|re|reply-to|importance|attachments?)\**[ \t]?:\**\s*",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(
    r"[-_ ]{2,40}(?:Original Message|(?P<forward>Forwarded (?:message|by)))|(?P<begin>Begin) forwarded message:",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+")
_ADDRESS_IN_BRACKETS = r"(?: ?(?:<[^<>]{1,120}>|\[[^\[\]]{1,120}\]|\([^()]{1,80}\))){0,2}"
_WROTE = re.compile(
    r"(?:-{2,9} )?(?:On\s.{4,60}(?:\d(?:\s?[APap]\.?[Mm]\.?)?(?: [A-Z]{3,4}(?:[+-]\d+)?| [+-]\d{4})?,?|day,)\s+)?"
    rf"""["']?(?P<name>[^\s<>"\d][^<>"]{{0,60}}?)["']?,?\s?{_ADDRESS_IN_BRACKETS}\s+(?:wrote|writes):""",
    re.DOTALL,
)
_ONE_NAME = re.compile(
    rf"""["']{{0,2}}(?P<name>[^<>\[\]()"/;@]{{1,60}}?)["']{{0,2}}(?:[/@][\w /@&.-]{{1,60}})?{_ADDRESS_IN_BRACKETS}"""
)
_POST = re.compile(r"(?P<name>[^,]{1,60} [^,]{1,30}), (?P<post>[^,;@<]{1,60})")
# Lotus Notes puts the sender and the time above "To:", with no "From:".
_SENT_AT = re.compile(
    r"(?:(?P<sender>.{3,120}?)\s+(?:on )?)?\d\d/\d\d/\d{2,4} \d\d:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?"
)
_FORWARD = re.compile(r"fwd?:", re.IGNORECASE)
_MOST_WRAPPED_LINES = 30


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


def header_at(text: str, lines: Sequence[Line], index: int) -> Header | None:
    """Return the header that begins on this line, if one does."""
    line = lines[index]
    separator = _SEPARATOR.match(line.text)
    if not (separator or _FIELD.match(line.text) or _sent_at(lines, index)):
        return _wrote(text, lines, index)
    position = index
    if separator:
        is_wrapped = (
            not line.text.endswith(("-", ":"))
            and index + 1 < len(lines)
            and lines[index + 1].text.endswith("--")
        )
        position += 1 + is_wrapped
    values: dict[str, Line] = {}
    if position < len(lines) and (sent := _sent_at(lines, position)):
        position, values["from"] = sent
    position, has_long_list = _read_fields(lines, position, values)
    sender, reader = (_one_person(values[field]) if field in values else None for field in ("from", "to"))
    is_mail = len(values.keys() - {"from", "to"}) > 0 or any(
        span and label_kind(text[slice(*span)]) in (LabelKind.PERSON, LabelKind.HANDLE)
        for span in (sender, reader)
    )
    if not separator and not (is_mail and not {"from", "to"}.isdisjoint(values)):
        return None
    return Header(
        position - index,
        sender,
        None if has_long_list else reader,
        has_audience="to" in values and bool(values["to"].text) and (has_long_list or not reader),
        is_forwarded=bool(separator and (separator["forward"] or separator["begin"])),
        forwards="subject" in values and bool(_FORWARD.match(values["subject"].text)),
    )


def _read_fields(lines: Sequence[Line], position: int, values: dict[str, Line]) -> tuple[int, bool]:
    """Put each field's value in `values`. Return the next line, and whether "To:" runs over several."""
    has_long_list = False
    while position < len(lines) and (match := _FIELD.match(lines[position].text)):
        line, field = lines[position], match["field"].lower()
        if field in values:
            break
        values[field] = Line(line.begin + match.end(), line.end, line.text[match.end() :])
        position += 1
        if field in ("to", "cc", "bcc") and line.text.count(",") + line.text.count(";"):
            later = range(position, min(position + _MOST_WRAPPED_LINES, len(lines)))
            following = next((n for n in later if _FIELD.match(lines[n].text)), position)
            if following > position and all(
                lines[n + 1].begin - lines[n].end < 4 for n in range(position - 1, following)
            ):
                position, has_long_list = following, has_long_list or field == "to"
    return position, has_long_list


def _sent_at(lines: Sequence[Line], index: int) -> tuple[int, Line] | None:
    """Return the line of "To:" and the sender, where those follow as Lotus Notes writes them."""
    for to in (index + 1, index + 2):
        if (
            to < len(lines)
            and lines[to].text.startswith("To:")
            and (sent := _SENT_AT.fullmatch(lines[to - 1].text))
        ):
            line = lines[index]
            if sent["sender"] and to == index + 1:
                field = _FIELD.match(sent["sender"])
                start = field.end() if field else 0
                return to, Line(line.begin + start, line.begin + sent.end("sender"), sent["sender"][start:])
            if not sent["sender"] and to == index + 2 and not _FIELD.match(line.text):
                return to, line
    return None


def _wrote(text: str, lines: Sequence[Line], index: int) -> Header | None:
    for count, line in enumerate(lines[index : index + 2], 1):
        begin = lines[index].begin
        is_dated = lines[index].text.startswith("On ")
        if line.text.endswith(("wrote:", "writes:")) and (count == 1 or is_dated) and line.end - begin < 250:
            match = _WROTE.fullmatch(text, begin, line.end)
            # A report, too, may say "On Monday, the minister wrote:".
            is_quoted = text[line.end : line.end + 9].lstrip().startswith(">")
            if match and (is_quoted or "@" in match[0] or re.search(r"\d:\d\d|^On .*\d", match[0])):
                return Header(count, _one_person(Line(*match.span("name"), match["name"])))
    return None


def _one_person(value: Line) -> Span | None:
    """Return the name in a field's value, or else the address. A list or a group gives None."""
    if address := _ADDRESS.fullmatch(value.text.strip("<>'\"")):
        return (start := value.begin + value.text.index(address[0])), start + len(address[0])
    if not (match := _ONE_NAME.fullmatch(value.text[:300])):
        return None
    begin, name = value.begin + match.start("name"), match["name"].rstrip()
    if post := _POST.fullmatch(name):
        if label_kind(post["post"]) is LabelKind.PERSON:
            return None
        name = post["name"]
    is_one = name.count(",") <= 1 and label_kind(name) in (
        LabelKind.PERSON,
        LabelKind.CAPITALISED,
        LabelKind.ROLE,
    )
    return (begin, begin + len(name)) if is_one else None
