"""Finds the earlier messages that a mail quotes, so that the same words are annotated only once."""

import re
from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple

from sanaphor.document import Span

# The line with which a mail program introduces an earlier message, or one of that message's headers.
_INTRODUCTION = re.compile(
    r"^[> \t]*+(?:-{2,}+ ?(?:Original|Forwarded)|Begin forwarded|(?:From|Subject):\s)|wrote:[ \t]*+$",
    re.MULTILINE,
)
_LINE = re.compile(r"^([> \t]*+)(.*)", re.MULTILINE)
_NO_LETTER = re.compile(r"[\W_]+")
_SHORTEST_MESSAGE = 15
_SHORTEST_PARAGRAPH = 40


class Claim(NamedTuple):
    """A message's claim to a paragraph. The least wins: its writer's, or else the first quoter's."""

    is_quoted: bool
    time: float
    message: bytes


class _Paragraph(NamedTuple):
    span: Span
    letters: str
    is_quoted: bool
    is_introduction: bool

    @property
    def key(self) -> bytes:
        return _hashed(self.letters)


def claims(body: str, time: float) -> Iterator[tuple[bytes, Claim]]:
    """Yield a key for each paragraph of a message that was sent at this time, with the message's claim."""
    own, quoted = (Claim(is_quoted, time, _hashed(body)) for is_quoted in (False, True))
    return ((p.key, quoted if p.is_quoted else own) for p in _paragraphs(body) if not p.is_introduction)


def repeated_spans(body: str, winners: Mapping[bytes, Claim]) -> Iterator[Span]:
    """Yield the quoted messages, and the long quoted paragraphs, that belong to another message."""
    this = _hashed(body)
    for message in _earlier_messages(_paragraphs(body)):
        words = [p for p in message if not p.is_introduction]
        repeated = [p for p in words if p.key in winners and winners[p.key].message != this]
        if len(repeated) == len(words) and sum(len(p.letters) for p in words) >= _SHORTEST_MESSAGE:
            yield message[0].span[0], message[-1].span[1]
        else:
            yield from (p.span for p in repeated if len(p.letters) >= _SHORTEST_PARAGRAPH)


def _earlier_messages(paragraphs: list[_Paragraph]) -> list[list[_Paragraph]]:
    """Group the quoted paragraphs. A group is an introduction with what follows it."""
    messages: list[list[_Paragraph]] = []
    last = None
    for paragraph in paragraphs:
        if paragraph.is_quoted:
            if not (last and last.is_quoted) or (paragraph.is_introduction and not last.is_introduction):
                messages.append([])
            messages[-1].append(paragraph)
        last = paragraph
    return messages


def _paragraphs(body: str) -> list[_Paragraph]:
    blocks = list(_blocks(body))
    paragraphs, is_below = [], False
    for (begin, end, depth), following in zip(blocks, [*blocks[1:], (0, 0, 0)], strict=False):
        is_introduction = _INTRODUCTION.search(body[begin:end]) is not None
        # Where the earlier message has no ">" marks, it runs to the end.
        is_below |= is_introduction and not depth and not following[2]
        if letters := _NO_LETTER.sub("", body[begin:end]).lower():
            is_quoted = is_below or is_introduction or depth > 0
            paragraphs.append(_Paragraph((begin, end), letters, is_quoted, is_introduction))
    return paragraphs


def _blocks(body: str) -> Iterator[tuple[int, int, int]]:
    """Yield the span of each run of filled lines with the same number of ">", and that number."""
    block = None
    for line in _LINE.finditer(body):
        depth, is_blank = line[1].count(">"), not line[2].strip()
        if block and (is_blank or depth != block[2]):
            yield block
            block = None
        if not is_blank:
            block = block[0] if block else line.start(), line.end(), depth
    if block:
        yield block


def _hashed(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=10).digest()
