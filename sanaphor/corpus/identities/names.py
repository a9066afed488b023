"""A cluster's name as identities compare it: its words, how common it is, and its relation to another."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property, lru_cache

from sanaphor.corpus.identities.frequencies import RAREST_NAME, rarities
from sanaphor.document import Gender
from sanaphor.english import bare
from sanaphor.names.first_names import folded
from sanaphor.names.nicknames import full_names
from sanaphor.names.organisations import LEGAL_FORMS
from sanaphor.names.person import PersonName, may_be_same_person, parse_name

_SEPARATOR = re.compile(r"[\s/–—-]+")
_SMALL_WORDS = frozenset("the of and for in on at".split())
_USUAL_SPELLINGS = {
    "st": "saint",
    "mt": "mount",
    "dept": "department",
    "univ": "university",
    "rd": "road",
} | {
    "centre": "center",
    "harbour": "harbor",
    "theatre": "theater",
    "organisation": "organization",
}
_PEOPLE = 8
"""Bearers of a name are counted among 10 to this power people."""
_MOST_BEARERS_OF_RARE_NAME = 1.5
_RARITY_OF_INITIAL = 1.2
_MOST_WORDS = 12
_SURNAME_LETTERS = 4
_SHORTEST_WITH_TYPO = 9


class Relation(StrEnum):
    """How two names that may mean one thing are related."""

    SAME = auto()
    VARIANT = auto()
    """A nickname, an initial, a middle name or a misspelling."""
    SURNAME = auto()
    FIRST_NAME = auto()
    SAME_PART = auto()
    """Both are only a first name or a surname."""
    SHORT_FORM = auto()
    SHORT_FORM_OF_OTHER_TYPE = auto()
    """The place "Seaholm" may be a mistyped "Seaholm Marine", or else its town. Only a person can tell."""
    ACRONYM = auto()


@dataclass(frozen=True, eq=False)
class Name:
    """Two names can be related only if one's `keys` hold one of the other's `keys` or `short_forms`."""

    words: tuple[str, ...]
    type: str
    gender: Gender | None
    person: PersonName | None
    keys: frozenset[str]
    short_forms: frozenset[str]
    commonness: float
    """For a person, the power of ten of its bearers in 100 million people. 0 is rare for any name."""

    @cached_property
    def is_part(self) -> bool:
        """Whether it is a person's first name or surname alone."""
        return bool(self.person) and len(self.words) == 1

    @cached_property
    def is_rare(self) -> bool:
        """Whether two uses of it in one store mean one thing, unless the texts say otherwise."""
        has_initial_only = bool(self.person) and min(len(self.words[0]), len(self.words[-1])) == 1
        return self.commonness <= _MOST_BEARERS_OF_RARE_NAME and not (self.is_part or has_initial_only)

    @cached_property
    def key(self) -> str:
        generation = self.person.generation if self.person else "-"
        return f"{' '.join(self.words)}|{generation}|{self.type}|{self.gender or ''}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Name) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)


@lru_cache(maxsize=8192)
def analysed(text: str, type: str, gender: Gender | None = None) -> Name:
    """Take apart the name of a thing of this type. `gender` is what the pronouns beside it say."""
    if type == "person" and (person := parse_name(text)).words:
        return _personal(person, gender)
    spelled = (
        folded(word) for word in _SEPARATOR.split(bare(text.partition(", ")[0] if type == "place" else text))
    )
    words = [_USUAL_SPELLINGS.get(word, word) for word in spelled if word and word not in _SMALL_WORDS][
        :_MOST_WORDS
    ]
    while len(words) > 1 and words[-1] in LEGAL_FORMS:
        words.pop()
    words = words or [text.casefold()]
    short_forms = {"".join(word[0] for word in words)} if len(words) > 1 else set()
    if len(words) > 2:
        short_forms |= {"".join(words[:n] + words[n + 1 :]) for n in range(1, len(words))} | {
            "".join(words[:2])
        }
    # "Polvarth Sands" is not "Polvarth", but "Tidewell Surveyors" may be "Tidewell".
    if len(words) > 1 and type != "place":
        short_forms |= {words[0], "".join(words[1:])}
    ordinary = rarities("ordinary_words")
    is_plain = all(word in ordinary or len(word) <= 3 for word in words)
    commonness = 0.0 if not is_plain else 3.0 if len(words) == 1 else 2.0 if len(words) == 2 else 1.0
    joined = "".join(words)
    keys = (
        {joined, f"{joined[: _SHORTEST_WITH_TYPO - 1]}…"} if len(joined) >= _SHORTEST_WITH_TYPO else {joined}
    )
    return Name(tuple(words), type, None, None, frozenset(keys), frozenset(short_forms), commonness)


def _personal(person: PersonName, gender: Gender | None) -> Name:
    words, first, last = person.words, person.words[0], person.words[-1]
    gender = person.titled_gender or gender
    of_first = rarities("first_names").get(first, RAREST_NAME) if len(first) > 1 else _RARITY_OF_INITIAL
    of_last = rarities("surnames").get(last, RAREST_NAME)
    keys, short_forms = {"".join(words)}, set()
    if person.is_full:
        # "W. Mark Felt" goes by his second name.
        given = words[:2] if len(first) == 1 and len(words) > 2 else words[:1]
        keys |= {f"{form[0]} {last[:_SURNAME_LETTERS]}" for form in (*given, *full_names(first))}
        short_forms = {word for word in (first, last, *full_names(first)) if len(word) > 1}
        rarity = of_first + of_last + 0.7 * (len(words) - 2)
    else:
        # "Sue" alone meets "Susan Nankivell" under "susan".
        keys |= set() if person.title else full_names(first)
        rarity = min(of_first, of_last)
    untitled = PersonName(words, person.generation, "", gender)
    commonness = max(_PEOPLE - rarity, 0.0)
    return Name(words, "person", gender, untitled, frozenset(keys), frozenset(short_forms), commonness)


@lru_cache(maxsize=8192)
def relation(a: Name, b: Name) -> Relation | None:
    """Return how the names are related, or None if they cannot mean one thing."""
    if a.person and b.person:
        return _personal_relation(a, b) if _may_be_same(a.person, b.person) else None
    short, long = sorted((a, b), key=lambda name: (len(name.words), name.words))
    spelled, other = "".join(short.words), "".join(long.words)
    if spelled == other:
        return Relation.SAME
    if a.person or b.person:
        return None
    if len(long.words) > 1 and spelled == "".join(word[0] for word in long.words):
        return Relation.ACRONYM
    if spelled in long.short_forms and (a.type == b.type or len(short.words) > 1):
        return Relation.SHORT_FORM
    if a.type != b.type:
        return Relation.SHORT_FORM_OF_OTHER_TYPE if short.words == long.words[:1] else None
    return Relation.VARIANT if _is_misspelled(spelled, other) else None


def _may_be_same(a: PersonName, b: PersonName) -> bool:
    """Two short forms of one first name fit too: "Bob" and "R.", or "Bill" and "Will"."""

    def forms(name: PersonName) -> list[PersonName]:
        longer = full_names(name.words[0]) if name.is_full else ()
        return [name, *(replace(name, words=(first, *name.words[1:])) for first in longer)]

    return any(may_be_same_person(x, y) for x in forms(a) for y in forms(b))


def _personal_relation(a: Name, b: Name) -> Relation:
    if a.is_part and b.is_part:
        return Relation.SAME_PART
    if a.is_part or b.is_part:
        part, full = (a, b) if a.is_part else (b, a)
        return Relation.SURNAME if part.words[0] == full.words[-1] else Relation.FIRST_NAME
    return Relation.SAME if a.words == b.words else Relation.VARIANT


def _is_misspelled(a: str, b: str) -> bool:
    """Whether two long names differ in one letter. Where that is the last, it tells "Block A" from "B"."""
    from rapidfuzz.distance import OSA

    if min(len(a), len(b)) < _SHORTEST_WITH_TYPO or not (a + b).isalpha():
        return False
    return a.removesuffix("s") == b.removesuffix("s") or (a[-1] == b[-1] and OSA.distance(a, b) == 1)


def share_part(a: Name, b: Name) -> bool:
    """Whether the names have a key or a short form in common. Without one they are never compared."""
    return not (a.keys | a.short_forms).isdisjoint(b.keys | b.short_forms)


@lru_cache(maxsize=8192)
def clash(a: Name, b: Name) -> bool:
    """Whether the names have a part in common, by which a third could join them, and yet mean two things."""
    if not share_part(a, b) or relation(a, b) not in (None, Relation.SHORT_FORM_OF_OTHER_TYPE):
        return False
    if a.person or b.person:
        return True
    # "Harbour Trust" and "Porth Harbour Board" clash, but not two short forms of one longer name.
    short, long = sorted((a.words, b.words), key=len)
    return a.type != b.type or not set(short) < set(long)
