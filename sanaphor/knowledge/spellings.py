"""The spelling of names: their words, and other ways to write one that the KB does not know."""

import re
from functools import lru_cache
from unicodedata import normalize

from sanaphor.english import untitled

_ACCENT = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"\w+")
_ASCII_WORDS_ALONE = bytes(code if _WORD.match(chr(code)) else ord(" ") for code in range(256)).lower()
_DEMONYM = re.compile(r"(?:ans?|ish|ese|is|nch|tch|lsh|iss|eks)$")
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


def lower_words(text: str) -> list[str]:
    if text.isascii():
        # This gives the same words as the pattern, in a third of the time.
        return text.encode().translate(_ASCII_WORDS_ALONE).decode().split()
    return _WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def words_of(name: str) -> frozenset[str]:
    return frozenset(lower_words(name)) - {"the", "of"}


def is_demonym(name: str, label: str) -> bool:
    """Say whether a name looks like that of a place's people: "French" or "Americans", but not "Britain"."""
    return bool(_DEMONYM.search(name)) and words_of(name).isdisjoint(words_of(label))


def unaccented(name: str) -> str:
    return name if name.isascii() else normalize("NFC", _ACCENT.sub("", normalize("NFD", name)))


@lru_cache(maxsize=50_000)
def unqualified(label: str) -> str:
    """Drop a label's qualifier: "Paris, Texas" and "Paris (mythology)" both give "Paris"."""
    return _QUALIFIER.sub("", label)


@lru_cache(maxsize=20_000)
def respellings(name: str) -> tuple[str, ...]:
    """Return the name with other case, accents, dashes or abbreviations."""
    recased = name.title() if name.islower() else name.capitalize() if name.count(" ") == 1 else name
    changed = (pattern.sub(replacement, name) for pattern, replacement in _CHANGES)
    return tuple(other for other in dict.fromkeys((unaccented(name), recased, *changed)) if other != name)


@lru_cache(maxsize=20_000)
def shortenings(person: str) -> tuple[str, ...]:
    """Return a person's name without nickname or honours, then without middle names, then the first."""
    words = _LETTERS_AFTER_NAME.sub("", _NICKNAME.sub("", untitled(person))).split()
    parts = (" ".join(part) for part in (words, words[:1] + words[1:][-1:], words[1:]) if len(part) > 1)
    return tuple(dict.fromkeys(part for part in parts if part != person))
