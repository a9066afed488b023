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
        (r"^The ", ""),
    )
)
_MAY_CHANGE = re.compile(r"[-–.&]|^(?:The|US) |\b(?:St|Mt|Inc|Corp|Co|Jr|[A-Z])\b")
"""Finds something in every name that one of `_CHANGES` would change. Most names have no such thing."""
_LEGAL_FORMS = (
    r"Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|LLC|LLP|LP|plc|GmbH|AG|KG|SE|S\.?A|SAS|SARL"
    r"|S\.?p\.?A|S\.?r\.?l|N\.?V|B\.?V|AB|ASA?|A/S|ApS|Oyj?|Pty|Pte|Pvt"
)
_TRADES = "Group|Holdings|Motors|Computer|Systems|Technologies|Industries|Entertainment|Communications"
_LEGAL_FORM = re.compile(rf"(?:,? (?:& )?(?:{_LEGAL_FORMS}|PLC)\.?){{1,3}}$")
_LEGAL_FORM_OR_TRADE = re.compile(rf"(?:,? (?:& )?(?:{_LEGAL_FORMS}|PLC|{_TRADES})\.?){{1,3}}$")
_NICKNAME = re.compile(r' ?(?:"[^"]*"|\([^)]*\))')
_LETTERS_AFTER_NAME = re.compile(r"(?:,? [A-Z]{2,4}(?<!II)(?<!IV))+$")


def lower_words(text: str) -> list[str]:
    if text.isascii():
        # This gives the same words as the pattern, in a third of the time.
        return text.encode().translate(_ASCII_WORDS_ALONE).decode().split()
    return _WORD.findall(text.lower())


@lru_cache(maxsize=4096)
def words_of(name: str) -> frozenset[str]:
    return frozenset(lower_words(name)) - {"the", "of"}


def is_demonym(name: str, label: str) -> bool:
    """Say whether a name looks like that of a place's people: "French" or "Americans", but not "Britain"."""
    return bool(_DEMONYM.search(name)) and words_of(name).isdisjoint(words_of(label))


def unaccented(name: str) -> str:
    return name if name.isascii() else normalize("NFC", _ACCENT.sub("", normalize("NFD", name)))


@lru_cache(maxsize=4096)
def unqualified(label: str) -> str:
    """Drop a label's qualifier: "Paris, Texas" and "Paris (mythology)" both give "Paris"."""
    return _QUALIFIER.sub("", label)


def without_legal_form(name: str, *, trades_too: bool = False) -> str:
    """Drop "GmbH" or ", Inc." from the end of a name, and with `trades_too` a word such as "Motors"."""
    return (_LEGAL_FORM_OR_TRADE if trades_too else _LEGAL_FORM).sub("", name)


@lru_cache(maxsize=4096)
def respellings(name: str) -> tuple[str, ...]:
    """Return the name with other case, accents, dashes or abbreviations."""
    recased = name.title() if name.islower() else name.capitalize() if name.count(" ") == 1 else name
    changes = _CHANGES if _MAY_CHANGE.search(name) else ()
    changed = (pattern.sub(replacement, name) for pattern, replacement in changes)
    others = dict.fromkeys((unaccented(name), recased, *changed, without_legal_form(name)))
    return tuple(other for other in others if other != name)


@lru_cache(maxsize=4096)
def shortenings(person: str) -> tuple[str, ...]:
    """Return a person's name without nickname or honours, then without middle names, then the first."""
    words = _LETTERS_AFTER_NAME.sub("", _NICKNAME.sub("", untitled(person))).split()
    parts = (" ".join(part) for part in (words, words[:1] + words[1:][-1:], words[1:]) if len(part) > 1)
    return tuple(dict.fromkeys(part for part in parts if part != person))
