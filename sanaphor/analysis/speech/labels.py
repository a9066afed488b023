"""Tell a speaker's name or role from a heading, and find the labels that mean one speaker."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from sanaphor.analysis.speech.label_words import GROUPS, HEADINGS, ROLES, SURNAMES_TOO
from sanaphor.names.first_names import folded, is_first_name
from sanaphor.names.person import PARTICLES, TITLES, may_be_same_person, parse_name


class LabelKind(Enum):
    ROLE = auto()
    """What someone does in the talk: "INTERVIEWER", "THE COURT", "Speaker 2"."""
    PERSON = auto()
    """A name with a title or a known first name."""
    CAPITALISED = auto()
    """Other words with capitals. They may be a surname, a term of a glossary or a heading."""
    HANDLE = auto()
    """Anything else that a chat may call its user: "dev_42", an address, a telephone number."""


UNSIGNED = "#"
"""The voice of a message that names no writer begins with this."""


_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.\u0300-\u036f-])*,?")
_NUMBER = re.compile(r"[ _#]*\d{1,3}$| [A-HJ-Z]$")
_RUN_TOGETHER = re.compile(r"[A-Z][a-z]{2,}(?=[A-Z])")
_HANDLE = re.compile(r"[@~]? ?[^\W\d][\w.@|^`'’-]*(?: [^\w\s]+)?|\+?\d[\d ()-]{7,20}")
_MOST_WORDS = 6
_MOST_NAMESAKES = 20


@lru_cache(maxsize=4096)
def label_kind(label: str) -> LabelKind | None:
    """Return what kind of speaker these words can stand for, or None if they are a heading or prose.

    >>> [label_kind(label) for label in ("THE COURT", "Ms Okafor", "Attendees")]
    [<LabelKind.ROLE: 1>, <LabelKind.PERSON: 2>, None]
    """
    words = _NUMBER.sub("", label).split()
    keys = [folded(word) for word in words]
    handle = LabelKind.HANDLE if _HANDLE.fullmatch(label) else None
    if not 0 < len(words) <= _MOST_WORDS:
        return handle
    if len(keys) == 1 and len(words[0]) == 1 and label.isupper():
        return LabelKind.ROLE
    content = [key for key in keys if len(key) > 1]
    if keys[-1] in GROUPS or not HEADINGS.isdisjoint(content[:-1] if keys[-1] in SURNAMES_TOO else content):
        return None
    are_capitalised, has_number = all(map(_is_word_of_name, words)), any(map(str.isdigit, label))
    is_named = keys[0] != "the" and not has_number and (keys[0] in TITLES or is_first_name(keys[0]))
    is_office = keys[-1] in TITLES and (keys[0] == "the" or not parse_name(label).words)
    is_role = is_office or (keys[-1] in ROLES and not (is_named and len(keys) > 1))
    if is_role and (are_capitalised or len(words) <= 2):
        return LabelKind.ROLE
    if has_number or keys[0] == "the":
        return handle
    if are_capitalised:
        has_title = not TITLES.isdisjoint(keys[:-1]) or not ROLES.isdisjoint(keys[:-1])
        # A user name may run the words together: "AnnLee".
        first = (
            folded(found[0]) if (found := _RUN_TOGETHER.match(label)) else (*parse_name(label).words, "")[0]
        )
        is_person = is_named or has_title or is_first_name(first)
        return LabelKind.PERSON if is_person and keys[0] not in SURNAMES_TOO else LabelKind.CAPITALISED
    if is_named and len(keys) <= 2:
        return LabelKind.PERSON if len(keys) == 1 else LabelKind.HANDLE
    return handle


def _is_word_of_name(word: str) -> bool:
    return bool(_NAME_WORD.fullmatch(word)) and (not word.islower() or word in PARTICLES)


def initials(name: str) -> str:
    """Return "ar" for "Dr Anna Reid"."""
    return "".join(word[0] for word in parse_name(name).words)


def is_initials(label: str) -> bool:
    return label.isupper() and 2 <= len(folded(label)) <= 3 and all(len(w) <= 3 for w in label.split())


def are_one_name(a: str, b: str) -> bool:
    """Whether two labels can name one person, by their words, their initials or an address."""
    for short, long in ((a, b), (b, a)):
        if is_initials(short) and folded(short) == initials(long):
            return True
        if "@" in short[1:]:
            user, words = folded(short.partition("@")[0]), parse_name(long.partition("@")[0]).words
            return folded(short) == folded(long) or (
                "@" not in long and any(w in user for w in words if w[1:])
            )
    return may_be_same_person(parse_name(a), parse_name(b))


def voices(labels: Sequence[str], *, is_mail: bool = False) -> list[str]:
    """Return a key for each label of a conversation. "REID" and "AR" get the key of "Anna Reid".

    A short label stays a voice of its own if it fits several people, or if it answers the fuller one.
    With `is_mail` that says nothing, since one person may send two messages in a row.
    """
    keys = [folded(label) or label for label in labels]
    label_of = dict(zip(keys, labels, strict=True))
    neighbours = set() if is_mail else set(map(frozenset, pairwise(keys)))
    bearers: dict[str, list[str]] = defaultdict(list)
    voice_of = {}
    for key in sorted(label_of, key=lambda key: (-len(parse_name(label_of[key]).words), -len(key))):
        label, voice_of[key] = label_of[key], key
        if label_kind(label) not in (LabelKind.PERSON, LabelKind.CAPITALISED):
            continue
        words = parse_name(label).words
        near = {other for word in (*words, key) for other in bearers[word][:_MOST_NAMESAKES]}
        fitting = [o for o in near if are_one_name(label, label_of[o]) and {key, o} not in neighbours]
        if len(fitting) == 1:
            voice_of[key] = fitting[0]
        else:
            for word in (*words, initials(label)):
                bearers[word].append(key)
    return [voice_of[key] for key in keys]
