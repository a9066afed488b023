"""Find quotations by their marks. Scare quotes, titles and defined terms are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sanaphor.analysis.speech.lines import BLANK_LINE, stripped
from sanaphor.document import Span

MARKS = "\"“”„«»`'‘’"
# An apostrophe between two letters is never a mark.
_MARK = re.compile(
    rf"""(?=[{MARKS}\n\r\u2029])(?:``|''|["“”„«»]|(?<!\w)[`'‘’]|['’](?!\w)|(?P<blank>{BLANK_LINE.pattern}))"""
)
_ANY_MARK = re.compile(r"""["“„«`‘]|(?<!\w)'""")
_OPENING, _CLOSING = ("“", "„", "«", "``", "‘", "`"), ("”", "»", "’")
_SINGLE = ("'", "‘", "’", "`")
_ELISION = re.compile(r"(?i:tis|twas|em|til|till|cause|bout|n|s|d|m|ll|re|ve|\d\ds?)\b")
_NEXT_SINGLE = re.compile(r"""(?P<closes>[.,!?…]['’](?!\w))|\s['‘]\w|\n\s*\n""")
_SENTENCE_AT_LINE_END = re.compile(r"[.!?…](?=[ \t]*[\r\n])")
_WORD = re.compile(r"[^\W_][\w'’-]*")
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?|[Ww]e|[Oo]ur)\b")
_NAMING = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|his|her|its|their|titled|entitled|headlined|named|dubbed|so-called|known\s+as|terms?"
    r"|words?|phrase|book|novel|film|movie|song|album|show|series|poem|essay|article|slogan|hashtag)\s{1,3}$"
)
# A term is followed by its definition, and a name in a mail's header by its address.
_DEFINING = re.compile(r"\s{1,3}(?:(?:means|shall|has\s+the\s+meaning|includes)\b|<[^<>]{1,80}@)")
_INTRODUCING = re.compile(
    r"""(?:^|[\n\r:.!?"”'’—–]|\b(?:said|says|asked|asks|replied|wrote|cried|shouted|added),?)[\s(\[]{0,9}$"""
)
_REPORTING = re.compile(
    r"\b(?:said|says|told|wrote|call(?:ed|s|ing)\s+(?:it|him|her|them|the)|describ\w+)\b[^.?!]*$"
)
_SMALL_WORDS = frozenset("a an the and but or nor of in on at to for by with from as is vs".split())
_FEWEST_WORDS = 4
"""A shorter part of a sentence in marks is a scare quote, unless a speech verb reports it."""
_DEEPEST = 4
_REACH = 1500


@dataclass(slots=True)
class _Open:
    begin: int
    is_single: bool
    paragraph: int
    """Where its latest paragraph begins. Each paragraph of a long quotation opens with the mark again."""


def find_quotations(text: str, begin: int, end: int) -> list[Span]:
    """Return the quotations in a part of the text, each with its marks. One may lie inside another.

    >>> text = 'The "new" mayor said: "I was told, \\'Go home.\\'"'
    >>> [text[begin:end] for begin, end in sorted(find_quotations(text, 0, len(text)))]
    ['"I was told, \\'Go home.\\'"', "'Go home.'"]
    """
    if not _ANY_MARK.search(text, begin, end):
        return []
    return [span for span in _between_marks(text, begin, end) if _is_speech(text, *span)]


def _between_marks(text: str, begin: int, end: int) -> Iterator[Span]:
    opened: list[_Open] = []
    for mark in _MARK.finditer(text, begin, end):
        start, stop = mark.span()
        if mark["blank"]:
            if opened and not _goes_on(text, opened[0], stop, end):
                yield from _unclosed(text, opened[0], start)
                opened.clear()
            continue
        is_single = mark[0] in _SINGLE
        same = next((n for n in reversed(range(len(opened))) if opened[n].is_single == is_single), None)
        if _opens(text, mark, is_inside=same is not None):
            if same is not None and _begins_line(text, start) and _ends_sentence(text, start):
                opened[same].paragraph = start
                del opened[same + 1 :]
            elif len(opened) < _DEEPEST and not (is_single and _ELISION.match(text, stop)):
                opened.append(_Open(start, is_single, start))
        elif same is not None and not (is_single and _is_apostrophe(text, start)):
            yield opened[same].begin, stop
            del opened[same:]
    if opened:
        yield from _unclosed(text, opened[0], end)


def _begins_line(text: str, offset: int) -> bool:
    return not offset or text[max(offset - 9, 0) : offset].rstrip(" \t>").endswith(("\n", "\r"))


def _ends_sentence(text: str, offset: int) -> bool:
    return not text[max(offset - 20, 0) : offset].rstrip(" \t\r\n>")[-1:].isalpha()


def _opens(text: str, mark: re.Match[str], *, is_inside: bool) -> bool:
    """Whether a mark opens a quotation. A straight one is judged by the spaces around it."""
    before, after = text[mark.start() - 1 : mark.start()] or " ", text[mark.end() : mark.end() + 1] or " "
    if mark[0] in _OPENING or mark[0] in _CLOSING:
        # Word processors curl a mark the wrong way after a dash or a space.
        if mark[0] in _OPENING:
            return before.isspace() or not after.isspace()
        is_first = not is_inside and _begins_line(text, mark.start())
        return mark[0] != "’" and (is_first or (before.isspace() and after.isalpha()))
    free_before, free_after = before.isspace() or before in '([{"“‘', after.isspace() or after in ".,;:!?)]"
    if text.startswith("...", mark.end()) and free_before:
        return True
    if free_before != free_after and not (before in '"' and is_inside and not after.isalnum()):
        return free_before
    if mark[0] in ("'", "''"):
        return not is_inside and after.isalpha() and not before.isalnum()
    return not is_inside and not before.isalnum()


def _is_apostrophe(text: str, offset: int) -> bool:
    """Whether the mark in "the boys' room" or "nothin' much" leaves the quotation open for a later one."""
    if text[offset + 1 : offset + 2].isalnum():
        return True
    if not text[offset - 1].isalpha():
        return False
    following = _NEXT_SINGLE.search(text, offset + 1, offset + _REACH)
    return bool(following and following["closes"])


def _goes_on(text: str, opened: _Open, paragraph: int, end: int) -> bool:
    """Whether a quotation runs into this paragraph, which then opens with the mark again, or closes it."""
    marks = (m for m in _MARK.finditer(text, paragraph, min(paragraph + _REACH, end)) if not m["blank"])
    following = next((mark for mark in marks if (mark[0] in _SINGLE) == opened.is_single), None)
    if not following:
        return False
    if not text[paragraph : following.start()].strip(" \t\r\n>"):
        return _ends_sentence(text, paragraph)
    return (
        not opened.is_single
        and not _opens(text, following, is_inside=True)
        and not text[following.start() - 1].isspace()
    )


def _unclosed(text: str, opened: _Open, limit: int) -> Iterator[Span]:
    """A double mark that never closes holds until its paragraph ends. A single one was an apostrophe."""
    if not opened.is_single and text[opened.begin + 1 : opened.begin + 3].lstrip("` ")[:1].isupper():
        last = _SENTENCE_AT_LINE_END.search(text, opened.paragraph, limit)
        if (end := last.end() if last else limit) - opened.paragraph <= _REACH:
            yield stripped(text, opened.begin, end)


def _is_speech(text: str, begin: int, end: int) -> bool:
    inside = text[begin : min(end, begin + 400)].strip(f"{MARKS} ")
    before = text[max(begin - 20, 0) : begin]
    if not (words := _WORD.findall(inside)) or _DEFINING.match(text, end):
        return False
    is_introduced = bool(_INTRODUCING.search(before))
    is_closed = inside[-1] in ".,!?…—–-" or text[end : end + 1] in (",", ".")
    is_title = all(word[0].isupper() or word[0].isdigit() or word in _SMALL_WORDS for word in words)
    if is_title and words[-1] not in _SMALL_WORDS:
        return is_introduced and (is_closed or before.rstrip().endswith(":"))
    is_reported = len(words) > 1 and _REPORTING.search(text, max(begin - 80, 0), begin)
    if _NAMING.search(before):
        return len(words) > 2 * _FEWEST_WORDS
    is_resumed = before.rstrip().endswith(",") and (inside[0].isupper() or len(words) > 2)
    is_sentence = is_closed and (is_introduced or is_resumed) and (len(words) > 1 or not inside.islower())
    is_personal = len(words) > 1 and _PERSONAL.search(inside)
    return len(words) >= _FEWEST_WORDS or bool(is_sentence or is_personal or is_reported)
