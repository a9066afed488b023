"""Match keys: a label and each way to write it share a key, whatever their case, accents and hyphens."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sanaphor.english import singulars
from sanaphor.knowledge.spellings import without_legal_form
from sanaphor.names.first_names import folded
from sanaphor.names.nicknames import full_names
from sanaphor.names.person import parse_name
from sanaphor.wikipedia.titles import split_qualifier

PIECE = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*|\d+|[&+#]")
"""A run of letters or of digits, so that "AT300" and "AT-300" have the same pieces."""
GOES_ON = " …"
"""Ends the key that says that some label begins with these pieces."""
MOST_PIECES = 12

_SIGNS = {"&": "and", "+": "+", "#": "#"}
_SHORTEST_SINGULAR = 3


@lru_cache(maxsize=4096)
def piece_key(piece: str) -> str:
    return _SIGNS.get(piece) or folded(piece)


def key_of(phrase: str) -> str:
    """Return a phrase's key.

    >>> key_of("Sense & Save"), key_of("XR7742-B")
    ('sense and save', 'xr 7742 b')
    """
    return " ".join(map(piece_key, PIECE.findall(phrase))).removeprefix("the ")


def singular_keys(key: str) -> list[str]:
    """Return the keys that this one may be the plural of."""
    forms = singulars(key) if key.endswith(("s", "en")) and not key.endswith("ss") else ()
    return [form for form in forms if len(form.rpartition(" ")[2]) >= _SHORTEST_SINGULAR]


def label_keys(label: str, *, is_person: bool, is_term: bool) -> set[str]:
    """Return the keys of the phrases that are this label in all but spelling."""
    name = split_qualifier(label)[0]
    keys = {key_of(form) for form in {label, name, without_legal_form(name)}}
    if is_person and name.count(",") == 1:
        keys.add(key_of(" ".join(reversed(name.split(",")))))
    if is_term:
        keys.update(singular_keys(key_of(name))[:1])
    return keys - {""}


def phrase_keys(phrase: str) -> list[str]:
    """Return the keys under which the labels that a phrase may spell are stored."""
    key = key_of(phrase)
    return list(dict.fromkeys(filter(None, (key, *singular_keys(key), key_of(without_legal_form(phrase))))))


def person_keys(name: str, *, of_label: bool) -> Iterator[str]:
    """Yield keys of which two names of one person share at least one: the surname, with an initial."""
    words = parse_name(split_qualifier(name)[0]).words
    if len(words) > 1:
        yield from {f"{first[0]}. {words[-1]}" for first in (words[0], *full_names(words[0]))}
    if words and of_label == (len(words) > 1):
        yield f". {words[-1]}"


def beginnings(key: str) -> Iterator[str]:
    pieces = key.split()[:MOST_PIECES]
    return (" ".join(pieces[:length]) + GOES_ON for length in range(1, len(pieces)))
