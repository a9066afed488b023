"""The spelling under which a name is stored, and which names are of use to a linker."""

import re
import unicodedata

from sanaphor.knowledge.spellings import unaccented, unqualified

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PUNCTUATION = re.compile(r"[ .,'\-–—]")
_SURNAME = re.compile(r"(?!.* (?:of|the) ).+ (\S{3,})(?<!Jr\.)(?<!Sr\.)")
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = re.compile(
    rf"\d{{1,4}}s?(?: (?:BCE?|AD|CE))?|AD \d+|{_MONTH} \d{{1,4}}(?:, \d+)?|\d\d? {_MONTH}(?: \d+)?"
    r"|\d+(?:st|nd|rd|th)[ -](?:[Cc]entury|millennium)(?: BCE?)?"
)
_LONGEST_NAME = 10  # words
_LOWER_CASE_LINKS = 5


def normalise_name(text: str) -> str:
    """Return the text as NFC, with straight quotes and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES)
    return " ".join(text.split())


def spelling_key(title: str) -> str:
    """Return a key that is equal for titles that differ only in case, accents, dashes and full stops."""
    spelled_out = title.replace("&", "and").replace("U.S. ", "United States ")
    return _PUNCTUATION.sub("", unaccented(spelled_out)).lower()


def short_names(title: str, is_person: bool) -> set[str]:
    """Return names that text uses but few links do: a surname, or the title with no qualifier or accents."""
    name = unqualified(title)
    surname = is_person and _SURNAME.fullmatch(name)
    names = {name, surname[1]} if surname and surname[1][0].isupper() and not surname[1].isupper() else {name}
    return set(filter(could_be_name, names | set(map(unaccented, names)))) - {title}


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def could_be_name(text: str) -> bool:
    """Say whether a text may be a name. Dates, numbers, single letters and whole clauses are not."""
    has_letter = any(map(str.isalpha, text))
    return len(text) > 1 and has_letter and text.count(" ") < _LONGEST_NAME and not is_date(text)


def is_useful_name(name: str, title: str, count: int, min_links: int) -> bool:
    """Tell whether a text that links to a title this often is worth storing.

    Where rare entities are dropped, so is a text used once, unless its words are the title's.
    """
    if not could_be_name(name):
        return False
    if name.islower():
        return count >= _LOWER_CASE_LINKS
    return count > 1 or min_links <= 1 or _words(name) <= _words(title)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
