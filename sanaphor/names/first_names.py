"""What a first name suggests of its bearer's gender. `training.first_names` learns the table."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path

FIRST_NAMES_FILE = Path(__file__).with_name("first_names.json")
ENDING_LETTERS = 3

_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]")
# These letters have no decomposed form in Unicode.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def folded(word: str) -> str:
    """Return a word in lower case, with no accents or punctuation: "O'Brién" gives "obrien"."""
    return _NOT_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKD", word.casefold())).translate(
        _PLAIN_LETTERS
    )


def is_first_name(word: str) -> bool:
    """Whether people are known to bear this folded word as their first name."""
    return word in _table()["names"]


def female_log_odds(word: str) -> float:
    """Return the log odds that someone with this folded first name is a woman, from -5 to 5.

    An unknown name is judged by its ending, and 0 says nothing.
    """
    table = _table()
    return table["names"].get(word, table["endings"].get(word[-ENDING_LETTERS:], 0.0))


@cache
def _table() -> dict[str, dict[str, float]]:
    return {
        part: {word: float(odds) for odds, words in groups.items() for word in words.split()}
        for part, groups in json.loads(FIRST_NAMES_FILE.read_bytes()).items()
    }
