"""Cut a text into messages at each header, each new greeting, and each change in the depth of ">"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sanaphor.analysis.speech.labels import are_one_name
from sanaphor.analysis.speech.letters.courtesies import Greeting, closes_letter, find_sign_off, greeting_on
from sanaphor.analysis.speech.letters.headers import Header, header_at
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import Span

_QUOTE_MARKS = re.compile(r"(?:>[ \t]*)+")
_LONGEST_LETTERHEAD = 15
_LONGEST_FOOTER = 10
"""Both are in lines."""


@dataclass(slots=True, eq=False)
class Message:
    header: Header | None = None
    depth: int = 0
    """How many ">" stand before its lines."""
    greeting: Greeting | None = None
    lines: dict[int, Line] = field(default_factory=dict)
    """By their numbers in the text."""
    names: tuple[Span, ...] = ()
    addressees: tuple[Span, ...] = ()
    is_letter: bool = False
    """Whether a header, a greeting or a sign-off shows that it is one."""
    is_closed: bool = False

    @property
    def has_audience(self) -> bool:
        if self.greeting and (self.greeting.name or self.greeting.has_audience):
            return self.greeting.has_audience
        return bool(self.header and self.header.has_audience)

    def stretches(self) -> Iterator[Span]:
        """Yield each run of its lines that no other message interrupts."""
        firsts = (line for number, line in self.lines.items() if number - 1 not in self.lines)
        lasts = (line for number, line in self.lines.items() if number + 1 not in self.lines)
        return ((first.begin, last.end) for first, last in zip(firsts, lasts, strict=True))


def find_messages(text: str, marked_lines: Sequence[Line]) -> list[Message]:
    """Return the messages that have any text, in the order in which they begin. Plain prose is one."""
    lines, depths = _without_quote_marks(marked_lines)
    messages: list[Message] = []
    at_depth: dict[int, Message] = {}

    def start(header: Header | None, depth: int) -> Message:
        messages.append(Message(header, depth))
        at_depth[depth] = messages[-1]
        return messages[-1]

    index = 0
    while index < len(lines):
        if header := header_at(text, lines, index):
            index += header.lines
            at_depth.pop(start(header, depths[min(index, len(lines) - 1)]).depth + 1, None)
            continue
        line, depth = lines[index], depths[index]
        message = at_depth.get(depth) or start(None, depth)
        may_greet = message.is_closed or not message.greeting
        greeting = may_greet and greeting_on(line, is_first=not message.lines, is_mail=bool(message.header))
        if greeting and (greeting.is_sure or not message.lines):
            # What stands above a greeting is a letterhead, a story, or an earlier letter.
            if message.lines and (message.is_closed or not message.header):
                message = start(None, depth)
            message.greeting = greeting
        message.is_closed = message.is_closed or closes_letter(line)
        message.lines[index] = line
        index += 1
    return [_with_names(text, message) for message in messages if message.lines]


def _without_quote_marks(marked_lines: Sequence[Line]) -> tuple[list[Line], list[int]]:
    """Return the lines with no ">" before them, and how many each had."""
    lines: list[Line] = []
    depths: list[int] = []
    for line in marked_lines:
        if marks := _QUOTE_MARKS.match(line.text):
            if marks.end() < len(line.text):
                lines.append(Line(line.begin + marks.end(), line.end, line.text[marks.end() :]))
                depths.append(marks[0].count(">"))
            continue
        # A mail program may wrap a quoted line, and put no mark before the rest.
        is_rest = lines and line.begin - lines[-1].end <= len(" \r\n") and lines[-1].text[-1] not in ".?!:"
        depths.append(depths[-1] if is_rest else 0)
        lines.append(line)
    return lines, depths


def _with_names(text: str, message: Message) -> Message:
    """Fill in who writes and who reads, and cut off what follows the signature."""
    header, greeting, numbers = message.header, message.greeting, list(message.lines)
    sender, reader = (header.sender, header.reader) if header else (None, None)
    greeted = greeting.name if greeting else None
    if greeted and reader and not are_one_name(text[slice(*greeted)], text[slice(*reader)]):
        reader = None
    message.addressees = () if message.has_audience else tuple(filter(None, (reader, greeted)))
    known = (text[slice(*span)] if span else "" for span in (sender, greeted or reader))
    sign_off = find_sign_off(text, list(message.lines.values()), *known)
    message.names = tuple(filter(None, (sender, *(sign_off.names if sign_off else ()))))
    is_greeted = greeting and (
        sign_off or ((greeting.is_sure or greeted) and numbers[0] < _LONGEST_LETTERHEAD)
    )
    is_signed = sign_off and sign_off.is_sure and len(numbers) - sign_off.last_line < _LONGEST_FOOTER
    message.is_letter = bool(header or is_greeted or is_signed)
    if sign_off and message.is_letter and not header:
        message.lines = {number: message.lines[number] for number in numbers[: sign_off.last_line + 1]}
    return message
