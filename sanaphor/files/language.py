"""Notices a text that is not in English, the one language that the model knows."""

import re
from collections import Counter

_ENGLISH = frozenset(
    """the of and to is that it for was with he she they you we his her their this are be by at have has had
    not from but were will would which who said been""".split()
)
# Frequent words of other languages. None is an English word, or a part of many names, as "de" and "van" are.
_OTHER = frozenset(
    """les des est une et dans que qui pour pas sur avec il elle au aux ce cette sont été ses à ne nous vous
    und ist das nicht ein eine einen mit sie sich auf für dem im zu auch wurde nach bei aus ich wir sind
    y en por con una para es se su como más pero fue lo ella está
    che è non sono della gli nel alla ha più anche un
    não uma com em os ao foi é ele ela
    het een niet zijn voor ze hij ook naar werd dat
    och att är som på inte og ikke det til av hon hun
    nie się że jest oraz na je bir ve için ja oli että yang dengan și""".split()
)
# No part of an address is a word.
_WORD = re.compile(r"(?<![\w.@/-])[^\W\d_]++(?![\w@/-]|\.\w)")
_LAST_LATIN_LETTER = "\u024f"
_SAMPLE = 5_000
_LEAST_WORDS = 3


def is_foreign(text: str) -> bool:
    """Whether the middle of the text is plainly in another language or script."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    words = Counter(_WORD.findall(text[start : start + _SAMPLE]))
    english = sum(count for word, count in words.items() if word.lower() in _ENGLISH)
    other = [count for word, count in words.items() if word in _OTHER]
    letters = Counter[bool]()
    for word, count in words.items():
        letters[word[0] > _LAST_LATIN_LETTER] += count * len(word)
    return (len(other) >= _LEAST_WORDS and sum(other) > 2 * english) or letters[True] > letters[False] + 5
