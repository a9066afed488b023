"""Tell the line breaks that end a paragraph or a heading from those of hard-wrapped text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sanaphor.analysis.words import SENTENCE_OPENERS
from sanaphor.document import Span
from sanaphor.names.first_names import female_log_odds, folded, is_first_name

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_LIST_ITEM = re.compile(r"\s*(?:[-*•#]+|\d{1,3}[.)])\s")
_NEVER_LAST = frozenset(
    "the a an of and or to by with from in at for that Mr Mrs Ms Dr Mr. Mrs. Ms. Dr.".split()
)
_NAME_IN_SENTENCE = re.compile(
    rf"(?!(?:{SENTENCE_OPENERS}|Please|Thanks?|Sent)\b)[A-Z][a-z]+(?:['’]s)? [a-z]+(?:ed|s|e|d)\b"
)
_WRAP_WIDTHS = range(30, 133)
# Proportional fonts and hand wrapping leave lines short of the widest.
_FULL_LINE = 0.85


def find_paragraphs(text: str) -> tuple[Span, ...]:
    paragraphs = []
    for block in _blocks(text):
        width = max(len(line[0].rstrip()) for line in block)
        begin = block[0].start()
        for line, following in pairwise(block):
            if not _is_wrapped(line[0].rstrip(), following[0], width):
                paragraphs.append((begin, line.end()))
                begin = following.start()
        paragraphs.append((begin, block[-1].end()))
    return tuple(paragraphs)


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield the runs of lines between blank lines."""
    block: list[re.Match[str]] = []
    for line in _LINE.finditer(text):
        if line[0].isspace():
            continue
        if block and text[block[-1].end() : line.start()] not in ("\n", "\r\n", "\r"):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _is_wrapped(line: str, following: str, width: int) -> bool:
    next_word = following.split(maxsplit=1)[0]
    full = width in _WRAP_WIDTHS and len(line) + 1 + len(next_word) > _FULL_LINE * width
    if _LIST_ITEM.match(following):
        return full and next_word[0].isdigit() and not _LIST_ITEM.match(line) and line[-1].isalpha()
    return full or next_word[0].islower() or line.endswith(",") or _is_cut_short(line, following)


def _is_cut_short(line: str, following: str) -> bool:
    """Whether a line ends where no heading would: after "of", or between a first name and a surname."""
    last, opening = line.split()[-1], _NAME_IN_SENTENCE.match(following)
    if last in _NEVER_LAST:
        return True
    if not opening or not (last.istitle() and last.isalpha()) or following.startswith(last):
        return False
    is_full_name_already = (
        len(words := line.split()) > 1 and is_first_name(folded(words[-2])) and words[-2].istitle()
    )
    # Words such as "Paris" are first names too, and are told by being given to boys and girls alike.
    return (
        is_first_name(folded(last)) and abs(female_log_odds(folded(last))) >= 3 and not is_full_name_already
    )
