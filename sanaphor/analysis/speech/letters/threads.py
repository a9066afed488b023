"""Give each message its writer and its reader, from its own lines or from the message that it answers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sanaphor.analysis.speech.labels import UNSIGNED, are_one_name, voices
from sanaphor.analysis.speech.letters.messages import Message, find_messages
from sanaphor.analysis.speech.lines import Line
from sanaphor.document import AUDIENCE, Speech, SpeechKind

_SENTENCE = re.compile(r"[a-z]{2}[.?!](?:\s|$)|\b(?:I|[Yy]ou|[Ww]e)\b")


def find_letters(text: str, lines: Sequence[Line]) -> list[Speech]:
    """Return each stretch of each message. A reply that is written between quoted lines has several.

    Outside mail, lines that open with ">" are a quotation.
    """
    messages = find_messages(text, lines)
    if not any(message.is_letter for message in messages):
        return [Speech(*span) for message in messages if message.depth for span in message.stretches()]
    is_thread = any(message.header or message.depth for message in messages)
    messages = [m for m in messages if m.is_letter or (is_thread and _has_sentence(m))]
    answers = list(_answers(text, messages)) if is_thread else []
    for reply, earlier in answers:
        # An unsigned reply is from the one to whom the earlier message was sent.
        reply.names = reply.names or earlier.addressees[:1]
    voice_of = dict(zip(messages, _voices(text, messages), strict=True))
    listener_of = {earlier: voice_of[reply] for reply, earlier in answers}
    listener_of |= {reply: voice_of[earlier] for reply, earlier in answers}
    return [
        Speech(
            *span,
            SpeechKind.LETTER,
            voice=voice_of[message],
            names=message.names,
            addressees=message.addressees,
            listener=AUDIENCE if message.has_audience else listener_of.get(message, ""),
        )
        for message in messages
        for span in message.stretches()
    ]


def _has_sentence(message: Message) -> bool:
    """Whether it is more than a letterhead or a title."""
    return any(_SENTENCE.search(line.text) for line in message.lines.values())


def _answers(text: str, messages: Sequence[Message]) -> Iterator[tuple[Message, Message]]:
    """Yield each reply with the message that it answers. That one mostly stands below it."""
    for upper, lower in pairwise(messages):
        is_quoted_above = upper.depth > lower.depth and not lower.header
        reply, earlier = (lower, upper) if is_quoted_above else (upper, lower)
        is_passed_on = (earlier.header and earlier.header.is_forwarded) or (
            reply.header and reply.header.forwards
        )
        if is_passed_on or not (earlier.header or earlier.depth > reply.depth):
            continue
        readers, writers = ([text[b:e] for b, e in spans] for spans in (reply.addressees, earlier.names))
        if not readers or not writers or any(are_one_name(a, b) for a in readers for b in writers):
            yield reply, earlier


def _voices(text: str, messages: Sequence[Message]) -> list[str]:
    names = ([text[begin:end] for begin, end in message.names] for message in messages)
    labels = [max(named, key=lambda name: ("@" not in name, len(name)), default="") for named in names]
    keys = voices(labels, is_mail=True)
    return [key or f"{UNSIGNED}{number}" for number, key in enumerate(keys)]
