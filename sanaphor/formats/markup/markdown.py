"""Reads Markdown. The text stays as the file has it, and `Document.markup` says what is no prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from sanaphor.document import Document, Span
from sanaphor.formats.contract import LARGEST_TEXT_FILE, Format
from sanaphor.formats.paged import check_length
from sanaphor.markup import REFERENCE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*+[\r\n]++[\w-]++ ?[:=].*?[\r\n]\1[ \t]*+(?=[\r\n]|\Z)", re.DOTALL
)
_TARGET = re.compile(r"\](?:\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*+\))*+\)|\[[^\[\]]*+\])?", re.DOTALL)
_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|</?[a-z][^<>]*+>", re.DOTALL | re.I)
_NOTE_OR_CHECKBOX = re.compile(r"\[\^[^\[\]\s]{1,50}+\]:?|(?<=[-*+] )\[[ xX]\] ")
_LINE_START = re.compile(r"[ \t]*+(?:>[ \t]*+)++")
_AROUND_HEADING = re.compile(r"#{1,6}[ \t]++|(?<=[ \t])#++(?=[ \t]*+$)")
_LABEL = re.compile(r"[\s>*_]*+(?:[A-Z][\w.'’-]*+ ){0,3}[A-Z][\w.'’-]*+[*_]*+:")
_SHORT_LINE = 30
_PAIRED = ("em_open", "em_close", "strong_open", "strong_close", "s_open", "s_close")


def read(text: str) -> Iterator[Document]:
    check_length(len(text))
    lines = [line.span(1) for line in _LINE.finditer(text)]
    front = _FRONT_MATTER.match(text)
    skipped = sum(begin < front.end() for begin, _ in lines) if front else 0
    environment: dict[str, Any] = {}
    tokens = _parser().parse("\n" * skipped + text[lines[min(skipped, len(lines) - 1)][0] :], environment)
    markup = [front.span()] if front else []
    markup += [found.span() for begin, end in lines if (found := _LINE_START.match(text, begin, end))]
    markup += [found.span() for found in _NOTE_OR_CHECKBOX.finditer(text)]
    for label, definition in environment.get("references", {}).items():
        markup += [_span(lines, definition["map"])] * (not label.startswith("^"))
    markup += _block_markup(text, tokens, lines)
    yield Document(text, markup=_merged(markup), paragraphs=tuple(_paragraphs(text, tokens, lines)))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # People indent prose more often than they write code with no fence.
    return MarkdownIt("js-default", {"html": True}).disable(["code", "text_join"])


def _span(lines: list[Span], numbers: list[int]) -> Span:
    return lines[numbers[0]][0], lines[min(numbers[1], len(lines)) - 1][1]


def _block_markup(text: str, tokens: list[Token], lines: list[Span]) -> Iterator[Span]:
    position = 0
    for token in tokens:
        if not token.map:
            continue
        begin, end = _span(lines, token.map)
        if token.type in ("fence", "hr"):
            yield begin, end
        elif token.type == "html_block":
            yield from (
                tag.span() for tag in _HTML.finditer(text, begin, end) if _parts_no_words(text, tag.span())
            )
            yield from (reference.span() for reference in REFERENCE.finditer(text, begin, end))
        elif token.type == "heading_open" and token.markup[0] == "#":
            marks = [mark.span() for mark in _AROUND_HEADING.finditer(text, begin, end)]
            yield from marks[:1] + [span for span in marks[1:] if not text[span[1] : end].strip()]
        elif token.type == "heading_open":
            yield lines[token.map[1] - 1]
        elif token.type == "table_open":
            yield lines[token.map[0] + 1]
        elif token.type == "inline":
            # The cells of a row share its line.
            spans, position = _inline_markup(text, token.children or [], max(begin, position), end)
            yield from spans


def _inline_markup(text: str, tokens: list[Token], position: int, end: int) -> tuple[list[Span], int]:
    """Follow the tokens through the text, since they have no offsets. Return their markup, and their end."""
    spans: list[Span] = []

    def take(source: str, is_markup: bool = True) -> int:
        nonlocal position
        if (begin := text.find(source, position, end)) < 0:
            raise LookupError(source)
        position = begin + len(source)
        spans.extend([(begin, position)] * is_markup)
        return begin

    def take_target(begin: int) -> None:
        nonlocal position
        if not (target := _TARGET.search(text, position, end)):
            raise LookupError("]")
        spans.append((min(begin, target.start()), position := target.end()))

    try:
        for token in tokens:
            if token.type == "text":
                take(token.content, False)
            elif token.type == "text_special":
                begin = take(token.markup, False)
                spans.append((begin, begin + 1 if token.info == "escape" else position))
            elif token.type in _PAIRED:
                take(token.markup)
            elif token.type == "code_inline":
                take(token.markup)
                take(token.content.partition(" ")[0], False)
                take(token.markup)
            elif token.type == "link_open":
                take("<" if token.markup == "autolink" else "[")
            elif token.type == "link_close":
                take(">") if token.markup == "autolink" else take_target(end)
            elif token.type == "image":
                take_target(take("!["))
            elif token.type == "html_inline":
                first, *others = token.content.split("\n")
                begin = take(first, False)
                take(others[-1].strip() if others else "", False)
                spans.extend([(begin, position)] * _parts_no_words(text, (begin, position)))
            elif token.type == "hardbreak" and text.startswith("\\", position):
                take("\\")
    except LookupError:
        # The parser has respelled something, such as an escaped address. The rest counts as prose.
        pass
    return spans, position


def _parts_no_words(text: str, tag: Span) -> bool:
    """Whether a tag can go. Without a <br> or a <td> that has no space beside it, two words would be one."""
    begin, end = tag
    is_break = re.match(r"<(?:br|td|th|li|p)\b", text[begin : begin + 5], re.IGNORECASE)
    return not (is_break and text[begin - 1 : begin].strip() and text[end : end + 1].strip())


def _paragraphs(text: str, tokens: list[Token], lines: list[Span]) -> Iterator[Span]:
    """Yield the blocks, cut after each line that ends in a break or is plainly not wrapped."""
    maps = (token.map for token in tokens if token.map and token.type in ("inline", "html_block"))
    for first, stop in dict.fromkeys(map(tuple, maps)):
        begin = lines[first][0]
        for number in range(first + 1, min(stop, len(lines))):
            last, line = text[slice(*lines[number - 1])], text[slice(*lines[number])]
            is_short = len(last) < _SHORT_LINE and not last.endswith(",") and line.lstrip("> ")[:1].isupper()
            if is_short or last.endswith(("  ", "\\")) or _LABEL.match(line):
                yield begin, lines[number - 1][1]
                begin = lines[number][0]
        yield begin, lines[min(stop, len(lines)) - 1][1]


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    """Join the spans that overlap. Those that only touch stay apart, since one may be a reference."""
    merged: list[Span] = []
    for begin, end in sorted(spans):
        if merged and begin < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif begin < end:
            merged.append((begin, end))
    return tuple(merged)


FORMATS = [
    Format("markdown", ("md", "markdown"), read, media_types=("text/markdown",), largest=LARGEST_TEXT_FILE)
]
