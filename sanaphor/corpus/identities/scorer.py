"""The probability that two bundles of clusters are one thing: a logistic model of their names and texts.

It looks at nothing else in the store, so the order in which documents arrive does not matter to it.
"""

import json
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from sanaphor.corpus.identities.frequencies import STEM_LETTERS, rarities
from sanaphor.corpus.identities.names import Name, Relation, relation
from sanaphor.corpus.identities.records import Context, Record, stems_of, weight_of
from sanaphor.document import Gender

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SURE = 0.98
"""The least probability of two uses of one rare name."""
_FOR_REVIEW = 0.4

FEATURES = {
    "prior": "the names fit",
    "variant": "one name is a variant of the other",
    "surname": "one name is the other's surname",
    "first_name": "one name is the other's first name",
    "same_part": "both are only a first name or a surname",
    "short_form": "one name is a short form of the other",
    "acronym": "one name is the other's acronym",
    "common_name": "many bear this name",
    "one_linked": "only one of them is linked",
    "same_document": "they are in one document",
    "shared_names": "the same other names stand in their documents",
    "topic": "their documents have the same topic",
    "near_words": "the same words stand near them",
    "shared_role": "they have the same role",
}
"""Each feature, with the clause that explains it."""
_SURROUNDINGS = ("shared_names", "topic", "near_words", "shared_role")


class Sample(NamedTuple):
    """One cluster of a bundle, in its document."""

    document: int
    context: Context
    near: frozenset[str]
    near_norm: float
    roles: frozenset[str]

    @classmethod
    def of(cls, document: int, context: Context, record: Record) -> "Sample":
        near = frozenset(record.near.split())
        return cls(document, context, near, math.sqrt(weight_of(near)), stems_of(" ".join(record.roles)))


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the scorer sees of a bundle."""

    name: Name
    is_linked: bool
    is_linked_surely: bool
    """Whether the input or a correction gave the link, and not the linker."""
    samples: tuple[Sample, ...]


class _Names(NamedTuple):
    """All that follows from two names alone. Crowded names meet again and again, so it is cached."""

    relation: Relation
    commonness: float
    """It rises from 0 for a name of 10 in 100 million people to 1 for one of 1,000."""
    words: frozenset[str]
    stems: frozenset[str]
    gender_log_odds: float


def probability(a: Evidence, b: Evidence) -> float:
    """Return the probability that the two are one thing. It is 0 if their names cannot be."""
    if not (names := _compared(a.name, b.name)):
        return 0.0
    weights = learned_weights()
    log_odds = sum([weights[name] * value for name, value in _features(a, b, names).items()])
    learned = round(1 / (1 + math.exp(-max(log_odds + names.gender_log_odds, -30))), 6)
    if names.relation is Relation.SHORT_FORM_OF_OTHER_TYPE:
        return min(learned, _FOR_REVIEW)
    return max(learned, SURE) if names.relation is Relation.SAME and is_sure(a, b) else learned


def terms(a: Evidence, b: Evidence) -> dict[str, float]:
    """Return what each feature adds to the log odds, under the clause that explains it."""
    found = {FEATURES[name]: learned_weights()[name] * value for name, value in features(a, b).items()}
    if names := _compared(a.name, b.name):
        found["the gender fits" if names.gender_log_odds > 0 else "the gender hardly fits"] = (
            names.gender_log_odds
        )
    return found


def is_sure(a: Evidence, b: Evidence) -> bool:
    """Whether both have one rare name. That needs no further evidence, unless the linker tells them apart."""
    if not (a.name.is_rare or b.name.is_rare) or relation(a.name, b.name) is not Relation.SAME:
        return False
    return not any(side.is_linked and not side.is_linked_surely for side in (a, b))


def features(a: Evidence, b: Evidence) -> dict[str, float]:
    """Return the value of each feature, or nothing if the names cannot mean one thing."""
    return _features(a, b, names) if (names := _compared(a.name, b.name)) else {}


def _features(a: Evidence, b: Evidence, names: _Names) -> dict[str, float]:
    values = {"prior": 1.0, "one_linked": a.is_linked or b.is_linked}
    if names.relation is not Relation.SAME:
        values[names.relation.removesuffix("_of_other_type")] = 1.0
    # The commoner a name is, the more hangs on its surroundings.
    if commonness := names.commonness:
        values["common_name"] = commonness
        pairs = [_likeness(x, y, names) for x in a.samples for y in b.samples if x.document != y.document]
        if not pairs:
            return values | {"same_document": commonness}
        best = pairs[0] if len(pairs) == 1 else map(max, *pairs)
        values.update(zip(_SURROUNDINGS, [commonness * value for value in best], strict=True))
    return values


@lru_cache(maxsize=8192)
def _compared(a: Name, b: Name) -> _Names | None:
    if not (related := relation(a, b)):
        return None
    commonness = min(max(a.commonness - 1, b.commonness - 1, 0.0), 2.0) / 2
    if not (a.person and b.person):
        # An organisation has few namesakes, even if its name is of plain words.
        commonness /= 2
    if related in (Relation.SHORT_FORM, Relation.SHORT_FORM_OF_OTHER_TYPE, Relation.ACRONYM):
        # A short form needs evidence, however rare its words are.
        commonness = 0.5
    words = frozenset(a.words + b.words)
    stems = frozenset(word[:STEM_LETTERS] for word in words)
    return _Names(related, commonness, words, stems, _gender_log_odds(a, b) + _gender_log_odds(b, a))


def _gender_log_odds(short: Name, full: Name) -> float:
    """A "Mr Penhale" is likelier Tom than Orla. The odds of first names are known, and need no weight."""
    if not (short.is_part and short.gender and full.person and not full.is_part):
        return 0.0
    odds = {Gender.FEMALE: 5, Gender.MALE: -5, None: full.person.female_log_odds}[full.gender]
    return math.log(2 / (1 + math.exp(-odds if short.gender is Gender.FEMALE else odds)))


def _likeness(a: Sample, b: Sample, own: _Names) -> tuple[float, ...]:
    """Compare two clusters' surroundings, leaving out the words of their own names."""
    one, other, ordinary = a.context, b.context, rarities("ordinary_words")
    names = sum([0.25 if word in ordinary else 1.0 for word in (one.names & other.names) - own.words])
    topic = weight_of((one.stems & other.stems) - own.stems)
    near = weight_of((a.near & b.near) - own.stems)
    return (
        math.sqrt(names / (math.sqrt(len(one.names) * len(other.names)) + 1)),
        math.sqrt(topic / (one.stem_norm * other.stem_norm + 1)),
        math.sqrt(near / (a.near_norm * b.near_norm + 1)),
        not a.roles.isdisjoint(b.roles),
    )


@cache
def learned_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
