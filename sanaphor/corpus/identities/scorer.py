"""The probability that two bundles of clusters are one thing: a logistic model of their names and texts.

It looks at nothing else in the store, so the order in which documents arrive does not matter to it.
"""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sanaphor.corpus.identities.frequencies import STEM_LETTERS, rarities
from sanaphor.corpus.identities.names import Name, Relation, relation
from sanaphor.corpus.identities.records import Context, Record, stems_of, weight_of
from sanaphor.document import Gender

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SURE = 0.98
"""The least probability of two uses of one rare name."""

FEATURES = {
    "prior": "related names are often two things",
    "variant": "one name is a variant of the other",
    "surname": "one name is the other's surname",
    "first_name": "one name is the other's first name",
    "same_part": "both are only a first name or a surname",
    "short_form": "one name is a short form of the other",
    "acronym": "one name is the other's acronym",
    "common_name": "many bear this name",
    "common_part": "many bear this first name or surname",
    "one_linked": "only one of them is linked",
    "same_document": "they are in one document",
    "shared_names": "the same other names stand in their documents",
    "topic": "their documents have the same topic",
    "near_words": "the same words stand near them",
    "shared_role": "they have the same role",
}
"""Each feature, with the clause that explains it."""


class Sample(NamedTuple):
    """One cluster of a bundle, in its document."""

    document: int
    context: Context
    near: frozenset[str]
    near_norm: float
    roles: frozenset[str]

    @classmethod
    def of(cls, document: int, context: Context, record: Record) -> "Sample":
        near = stems_of(record.near)
        return cls(document, context, near, math.sqrt(weight_of(near)), stems_of(" ".join(record.roles)))


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the scorer sees of a bundle."""

    name: Name
    is_linked: bool
    is_linked_surely: bool
    """Whether the input or a correction gave the link, and not the linker."""
    samples: tuple[Sample, ...]


def probability(a: Evidence, b: Evidence) -> float:
    """Return the probability that the two are one thing. It is 0 if their names cannot be."""
    if not (values := features(a, b)):
        return 0.0
    log_odds = math.fsum(terms(a, b, values).values())
    learned = 1 / (1 + math.exp(-max(log_odds, -30)))
    return round(max(learned, SURE) if is_sure(a, b) else learned, 6)


def terms(a: Evidence, b: Evidence, values: dict[str, float]) -> dict[str, float]:
    """Return what each of the features adds to the log odds, under the clause that explains it."""
    weights = learned_weights()
    found = {FEATURES[name]: weights.get(name, 0.0) * value for name, value in values.items()}
    # "Mr Penhale" is more likely Tom than Orla. The odds of first names need no learning here.
    for short, full in ((a.name, b.name), (b.name, a.name)):
        if short.is_part and short.gender and full.person and not full.is_part:
            odds = {Gender.FEMALE: 5, Gender.MALE: -5, None: full.person.female_log_odds}[full.gender]
            agreement = odds if short.gender is Gender.FEMALE else -odds
            found["the gender fits" if agreement > 0 else "the gender hardly fits"] = math.log(
                2 / (1 + math.exp(-agreement))
            )
    return found


def is_sure(a: Evidence, b: Evidence) -> bool:
    """Whether both have one rare name. That needs no further evidence, unless the linker tells them apart."""
    is_doubted = any(side.is_linked and not side.is_linked_surely for side in (a, b))
    return relation(a.name, b.name) is Relation.SAME and (a.name.is_rare or b.name.is_rare) and not is_doubted


def features(a: Evidence, b: Evidence) -> dict[str, float]:
    """Return the value of each feature, or nothing if the names cannot mean one thing."""
    if not (related := relation(a.name, b.name)):
        return {}
    commonness = max(a.name.commonness, b.name.commonness)
    has_part = a.name.is_part or b.name.is_part
    own = frozenset(a.name.words + b.name.words)
    own_stems = frozenset(word[:STEM_LETTERS] for word in own)
    pairs = [
        _likeness(x, y, own, own_stems) for x in a.samples for y in b.samples if x.document != y.document
    ]
    names, topic, near, role = map(max, zip(*pairs, strict=True)) if pairs else (0.0,) * 4
    return {
        "prior": 1.0,
        **({} if related is Relation.SAME else {related.value: 1.0}),
        "common_part" if has_part else "common_name": commonness,
        "one_linked": a.is_linked or b.is_linked,
        "same_document": len(pairs) < len(a.samples) * len(b.samples),
        "shared_names": names,
        "topic": topic,
        "near_words": near,
        "shared_role": role,
    }


def _likeness(a: Sample, b: Sample, own: frozenset[str], own_stems: frozenset[str]) -> tuple[float, ...]:
    """Compare two clusters' surroundings, leaving out the words of their own names."""
    ordinary = rarities("ordinary_words")
    names = sum([0.25 if word in ordinary else 1.0 for word in (a.context.names & b.context.names) - own])
    all_names = math.sqrt(len(a.context.names) * len(b.context.names))
    topic = weight_of((a.context.stems & b.context.stems) - own_stems)
    near = weight_of((a.near & b.near) - own_stems)
    return (
        math.sqrt(names / (all_names + 1)),
        math.sqrt(topic / (a.context.stem_norm * b.context.stem_norm + 1)),
        math.sqrt(near / (a.near_norm * b.near_norm + 1)),
        not a.roles.isdisjoint(b.roles),
    )


@cache
def learned_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
