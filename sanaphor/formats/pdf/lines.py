"""Words with their places on a page, and the lines that they form."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTE_MARK = re.compile(r"[\d,*∗†‡§]+")
_TAKES_A_NOTE = re.compile(r"(?:[^\W\d]{3}|[A-Z][a-z]|[.,;:!?)\]\"”’'])$")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])((?![st]\\b)[^\\W\\d_])")
_STRAY_ACCENTS = frozenset("´¨ˆ˜ˇ˘¸")
_TYPED_RULE = re.compile(r"[_=]++|-{3,}+|\)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})


class Word(NamedTuple):
    """Distances are in points. `y` is the baseline's distance from the top of the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    is_attached: bool = False
    """Whether it follows the word before with no space, as the mark of a footnote does."""


class Rule(NamedTuple):
    """A thin horizontal line."""

    left: float
    right: float
    y: float


@dataclass(frozen=True, eq=False)
class Line:
    words: list[Word]

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def y(self) -> float:
        return self._main.y

    @property
    def size(self) -> float:
        return self._main.size

    @cached_property
    def _main(self) -> Word:
        return max(self.words, key=lambda word: len(word.text))

    @cached_property
    def text(self) -> str:
        """The words, without the raised marks of footnotes, which would stick to names."""
        parts = [self.words[0].text]
        gaps = [b.left - a.right for a, b in pairwise(self.words)]
        space = min((gap for gap in gaps if gap > 0.15 * self.size), default=0)
        for (before, word), gap in zip(pairwise(self.words), gaps, strict=True):
            is_mark, follows_mark = self._is_mark(word), self._is_mark(before)
            is_attached = word.is_attached or ((is_mark or follows_mark) and gap < 0.15 * self.size)
            if is_attached and is_mark:
                is_note = _TAKES_A_NOTE.search(parts[-1]) or follows_mark or not word.text.isdigit()
                parts.append("" if is_note else word.text.translate(_SUPERSCRIPTS))
            elif is_attached and not (follows_mark and word.text[0].isalpha()):
                parts.append(word.text)
            else:
                # The cells of a table go on lines of their own, so that two names do not become one.
                is_cell = gap > min(max(2.5 * self.size, 2 * space), 5 * self.size)
                is_label = len(parts) == 1 and len(before.text) < 3
                parts += "\n" if is_cell and not is_label and before.text[-1] not in ":.)" else " ", word.text
        return _LOOSE_ACCENT.sub(_with_accent, "".join(parts).translate(_LIGATURES))

    def _is_mark(self, word: Word) -> bool:
        is_raised = word.y < self.y - 0.2 * self.size and word.size < 0.9 * self.size
        return is_raised and _NOTE_MARK.fullmatch(word.text) is not None


@dataclass
class Page:
    lines: list[Line] = field(default_factory=list)
    """In the order in which the file draws them."""
    height: float = 0
    turned: str = ""
    """The words that run at an angle to the rest, as those of a stamp do."""
    rules: list[Rule] = field(default_factory=list)


def _with_accent(found: re.Match[str]) -> str:
    """Put TeX's accent, which it draws before the letter, on that letter."""
    return normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])


def lines_of(words: Iterable[Word]) -> list[Line]:
    """Group words into lines: a line goes on while its words stay level and move to the right."""
    rows: list[list[Word]] = []
    for word in words:
        if word.text in _STRAY_ACCENTS:
            continue
        if rows and _continues(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(row) for row in rows if not all(_TYPED_RULE.fullmatch(word.text) for word in row)]


def _continues(last: Word, word: Word) -> bool:
    size = max(last.size, word.size)
    return abs(word.y - last.y) < 0.6 * size and word.left > last.right - size


def usual_size(lines: Iterable[Line]) -> float:
    """Return the size of the type that most words have."""
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.words)
    return max(sizes, key=sizes.__getitem__, default=0)
