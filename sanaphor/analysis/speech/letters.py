"""Find letters and the messages of a mail thread, each with its writer and its reader."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sanaphor.analysis.speech.courtesies import Greeting, closes_letter, find_sign_off, greeting_on
from sanaphor.analysis.speech.headers import Header, header_at
from sanaphor.analysis.speech.labels import are_one_name, voices
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import AUDIENCE, Span, Speech, SpeechKind

_QUOTE_MARKS = re.compile(r"(?:>[ \t]*)+")
_SHORT_LINE = 100


@dataclass(slots=True)
class _Message:
    header: Header | None = None
    depth: int = 0
    """How many ">" stand before its lines."""
    greeting: Greeting | None = None
    lines: list[int] = field(default_factory=list)
    is_closed: bool = False
    names: tuple[Span, ...] = ()
    addressees: tuple[Span, ...] = ()
    is_letter: bool = False

    @property
    def has_audience(self) -> bool:
        if self.greeting and (self.greeting.name or self.greeting.has_audience):
            return self.greeting.has_audience
        return bool(self.header and self.header.has_audience)


def find_letters(text: str, marked_lines: Sequence[Line]) -> list[Speech]:
    """Return each stretch of each message. A reply that is written between quoted lines has several.

    Outside mail, lines that open with ">" are a quotation.
    """
    if not any(len(line.text) < _SHORT_LINE or line.text[0] in ">HhDO" for line in marked_lines):
        return []
    lines, depths = _without_quote_marks(marked_lines)
    messages = _messages(text, lines, depths)
    for message in messages:
        _read_names(text, message, lines)
    if not any(message.is_letter for message in messages):
        quoted = (message for message in messages if message.depth)
        return [Speech(*span) for message in quoted for span in _stretches(message, lines)]
    is_thread = any(message.header for message in messages) or any(depths)
    messages = [m for m in messages if m.is_letter or (is_thread and m.lines)]
    return list(_letters(text, messages, lines, is_thread))


def _without_quote_marks(marked_lines: Sequence[Line]) -> tuple[list[Line], list[int]]:
    lines, depths = [], []
    for line in marked_lines:
        marks = _QUOTE_MARKS.match(line.text)
        if not marks or marks.end() < len(line.text):
            lines.append(
                Line(line.begin + marks.end(), line.end, line.text[marks.end() :]) if marks else line
            )
            depths.append(marks[0].count(">") if marks else 0)
    return lines, depths


def _messages(text: str, lines: Sequence[Line], depths: Sequence[int]) -> list[_Message]:
    messages: list[_Message] = []
    at_depth: dict[int, _Message] = {}

    def start(header: Header | None, depth: int) -> _Message:
        messages.append(_Message(header, depth))
        at_depth[depth] = messages[-1]
        if header:
            at_depth.pop(depth + 1, None)
        return messages[-1]

    index = 0
    while index < len(lines):
        if header := header_at(text, lines, index):
            index += header.lines
            start(header, depths[min(index, len(lines) - 1)])
            continue
        line, depth = lines[index], depths[index]
        message = at_depth.get(depth) or start(None, depth)
        if (message.is_closed or not message.greeting) and (
            greeting := greeting_on(line, is_first=not message.lines)
        ):
            # What stands above a greeting is a letterhead, a story, or an earlier letter.
            if message.lines and greeting.is_sure and (message.is_closed or not message.header):
                message = start(None, depth)
            if not message.lines or greeting.is_sure:
                message.greeting = greeting
        message.is_closed = message.is_closed or closes_letter(line)
        message.lines.append(index)
        index += 1
    return messages


def _read_names(text: str, message: _Message, lines: Sequence[Line]) -> None:
    """Fill in who writes and who reads, and cut off what follows the signature."""
    header, greeting = message.header, message.greeting
    sender, reader = (header.sender, header.reader) if header else (None, None)
    greeted = greeting and greeting.name
    if greeted and reader and not are_one_name(text[slice(*greeted)], text[slice(*reader)]):
        reader = None
    message.addressees = () if message.has_audience else tuple(filter(None, (reader, greeted)))
    known = (text[slice(*span)] if span else "" for span in (sender, greeted or reader))
    sign_off = find_sign_off(text, [lines[index] for index in message.lines], *known)
    message.names = tuple(filter(None, (sender, *(sign_off.names if sign_off else ()))))
    if sign_off:
        is_near_end = len(message.lines) - sign_off.last_line < 10
        message.is_letter = bool(greeting) or (sign_off.is_sure and is_near_end)
        if message.is_letter and not header:
            del message.lines[sign_off.last_line + 1 :]
    if header or (greeting and (greeting.is_sure or greeted) and (message.lines[0] < 15 or sign_off)):
        message.is_letter = True


def _letters(
    text: str, messages: Sequence[_Message], lines: Sequence[Line], is_thread: bool
) -> Iterator[Speech]:
    # A message that nobody signed is from the one to whom the message that it answers was sent.
    answered = {
        id(reply): earlier
        for reply, earlier in pairwise(messages)
        if is_thread
        and not (earlier.header and earlier.header.is_forwarded)
        and not (reply.header and reply.header.forwards)
        and (
            earlier.depth > reply.depth
            or (earlier.header and not reply.header)
            or (earlier.header and not earlier.header.reader and not earlier.header.has_audience)
        )
    }
    for message in messages:
        earlier = answered.get(id(message))
        if earlier and not message.names and not (message.header and message.header.sender):
            message.names = earlier.addressees[:1]
    labels = [
        max((text[slice(*name)] for name in m.names), key=_fullness, default=f"#{n}")
        for n, m in enumerate(messages)
    ]
    # One person may well send two messages in a row, so a blank stands between each two labels.
    keys = voices([label for named in labels for label in (named, "#")])[::2]
    voice_of = {
        id(m): key if m.names else label for m, key, label in zip(messages, keys, labels, strict=True)
    }
    listener_of = {}
    for message in messages:
        if earlier := answered.get(id(message)):
            listener_of[id(message)] = voice_of[id(earlier)]
            listener_of.setdefault(id(earlier), voice_of[id(message)])
    for message in messages:
        for span in _stretches(message, lines):
            yield Speech(
                *span,
                SpeechKind.LETTER,
                voice=voice_of[id(message)],
                names=message.names,
                addressees=message.addressees,
                listener=AUDIENCE if message.has_audience else listener_of.get(id(message), ""),
            )


def _fullness(name: str) -> tuple[bool, int]:
    return "@" not in name, len(name)


def _stretches(message: _Message, lines: Sequence[Line]) -> Iterator[Span]:
    """Yield each run of the message's lines that no other message interrupts."""
    own = set(message.lines)
    firsts = (index for index in message.lines if index - 1 not in own)
    lasts = (index for index in message.lines if index + 1 not in own)
    return ((lines[first].begin, lines[last].end) for first, last in zip(firsts, lasts, strict=True))
