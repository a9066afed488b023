"""Other ways to write a name, for one that the KB does not know as it stands."""

import re
import unicodedata
from functools import lru_cache

from sanaphor.english import untitled

_ACCENT = re.compile(r"[\u0300-\u036f]")
_QUALIFIER = re.compile(r" \(.*|, .*")
_CHANGES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"-", "–"),
        (r"[-–]", " "),
        (r"–", "-"),
        (r"(?<=\w)-[A-Z](?=[a-z]+$)", lambda part: part[0].lower()),
        (r"^U\.? ?S\.?(?= )", "United States"),
        (r"\b([A-Z]\.)(?=[A-Z])", r"\1 "),
        (r"(?<=[A-Z])\.|\.$", ""),
        (r"\b(St|Mt|Inc|Corp|Co|Jr|[A-Z])(?= |$)", r"\1."),
        (r"\bSt\.? ", "Saint "),
        (r" & ", " and "),
        (r",? (?:Inc|Corp|Corporation|Co|Ltd|LLC|[Pp]lc|PLC|AG|SA|NV)\.?$", ""),
        (r"^The ", ""),
    )
)
_NICKNAME = re.compile(r' ?(?:"[^"]*"|\([^)]*\))')
_LETTERS_AFTER_NAME = re.compile(r"(?:,? [A-Z]{2,4}(?<!II)(?<!IV))+$")


def unaccented(name: str) -> str:
    return (
        name
        if name.isascii()
        else unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", name)))
    )


@lru_cache(maxsize=50_000)
def unqualified(label: str) -> str:
    """Gives "Paris" for "Paris, Texas" and for "Paris (mythology)"."""
    return _QUALIFIER.sub("", label)


@lru_cache(maxsize=20_000)
def respellings(name: str) -> tuple[str, ...]:
    """The same name with other case, accents, dashes or abbreviations."""
    recased = name.title() if name.islower() else name.capitalize() if name.count(" ") == 1 else name
    changed = (pattern.sub(replacement, name) for pattern, replacement in _CHANGES)
    return tuple(other for other in dict.fromkeys((unaccented(name), recased, *changed)) if other != name)


@lru_cache(maxsize=20_000)
def shortenings(person: str) -> tuple[str, ...]:
    """A person's name with no nickname or letters after it, then with no middle names, then with no first."""
    words = _LETTERS_AFTER_NAME.sub("", _NICKNAME.sub("", untitled(person))).split()
    parts = (" ".join(part) for part in (words, words[:1] + words[1:][-1:], words[1:]) if len(part) > 1)
    return tuple(dict.fromkeys(part for part in parts if part != person))
