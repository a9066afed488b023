"""The clusters while they are being built, each with what is known so far of the thing that it stands for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sanaphor.document import Document, Gender, LinkSource, Mention
from sanaphor.english import is_plural, personal_name, personal_pronoun, stated_gender
from sanaphor.names.first_names import folded
from sanaphor.names.organisations import Sector, sector_of

_KNOWN_GENDER_LOG_ODDS = 4.0
"""What a gender in the KB counts for, on the scale of the first names' table."""


@dataclass(slots=True, eq=False)
class Group:
    members: list[int]
    persons: frozenset[str]
    """The named people whom every name in it can mean. It is empty if it has no person's name."""
    gender: Gender | None
    """As the text states it, by a pronoun, a title or a noun such as "sister"."""
    female_log_odds: float
    """As a first name or the KB suggests it."""
    counts: Counter[str]
    """Of its mentions by category, by kind, by pronoun, and as "plural" or "list of names"."""
    corrected_link: str | None
    """The entity that a correction gives it, or "" where a correction says that it has none."""
    sector: Sector | None
    """Keeps "the company" from a council."""
    latest: int = -1
    """The last of its mentions that the decoder has passed."""
    apart: set["Group"] = field(default_factory=set)


class Groups:
    """Starts with each mention alone. A mention is known by its index in the order of the text."""

    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self.of = [_alone(document, index, mention) for index, mention in enumerate(mentions)]

    def keep_apart(self, a: int, b: int) -> None:
        if self.of[a] is not self.of[b]:
            self.of[a].apart.add(self.of[b])
            self.of[b].apart.add(self.of[a])

    def join(self, a: Group, b: Group) -> Group:
        if a is b:
            return a
        small, large = (a, b) if len(a.members) < len(b.members) else (b, a)
        for member in small.members:
            self.of[member] = large
        for other in small.apart:
            other.apart.discard(small)
            other.apart.add(large)
        large.members += small.members
        large.apart |= small.apart
        large.counts.update(small.counts)
        large.persons = (a.persons & b.persons) or large.persons or small.persons
        large.corrected_link = small.corrected_link if large.corrected_link is None else large.corrected_link
        large.gender = large.gender or small.gender
        large.sector = large.sector or small.sector
        large.female_log_odds = max(a.female_log_odds, b.female_log_odds, key=abs)
        large.latest = max(a.latest, b.latest)
        return large


def can_join(a: Group, b: Group) -> bool:
    """Whether one cluster may hold both. It never holds two people's names, or a man and a woman."""
    are_two_people = a.persons and b.persons and a.persons.isdisjoint(b.persons)
    genders_clash = a.gender and b.gender and a.gender is not b.gender
    links_clash = None not in (a.corrected_link, b.corrected_link) and a.corrected_link != b.corrected_link
    sectors_clash = a.sector and b.sector and a.sector is not b.sector
    clashes = are_two_people or genders_clash or links_clash or sectors_clash or b in a.apart
    return a is b or not (clashes or _cannot_mean(a, b) or _cannot_mean(b, a))


def _cannot_mean(group: Group, named: Group) -> bool:
    """A list or "we" is never one named person, and "it" is never a named man or woman."""
    counts = group.counts
    return bool(
        named.persons and (counts["list of names"] or counts["we"] or (named.gender and counts["it"]))
    )


def _alone(document: Document, index: int, mention: Mention) -> Group:
    traits = [mention.category, mention.kind or ""]
    if pronoun := personal_pronoun(mention):
        traits.append(pronoun.subject)
    elif is_plural(document, mention):
        traits.append("plural")
    if mention.coordinated and document.tokens[mention.head or 0].pos == "PROPN":
        traits.append("list of names")
    odds = 0.0
    if mention.persons:
        odds = personal_name(document, mention).female_log_odds
        if mention.known_gender and abs(odds) < _KNOWN_GENDER_LOG_ODDS:
            odds = _KNOWN_GENDER_LOG_ODDS * (1 if mention.known_gender is Gender.FEMALE else -1)
    link = str(mention.own_link or "") if mention.link_source is LinkSource.CORRECTION else None
    gender, sector = stated_gender(document, mention), _sector(document, mention)
    return Group([index], frozenset(mention.persons), gender, odds, Counter(traits), link, sector)


def _sector(document: Document, mention: Mention) -> Sector | None:
    if mention.category != "organization" or mention.coordinated:
        return None
    words = (
        document.text[slice(*mention.name)].split() if mention.name else [document.word(mention.head or 0)]
    )
    return sector_of(folded(words[-1]))
