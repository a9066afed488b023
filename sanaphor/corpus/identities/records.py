"""What identities need to know of a document: a record for each cluster with a name or a link."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import msgspec

from sanaphor.corpus.identities.frequencies import RAREST_WORD, STEM_LETTERS, rarities
from sanaphor.corpus.identities.names import Name, analysed
from sanaphor.corrected import pinned_links, spans_of_kind
from sanaphor.correction import CorrectionKind
from sanaphor.document import Cluster, Document, Gender, Kind, LinkSource, Mention, Span
from sanaphor.english import PRONOUNS, bare
from sanaphor.names.person import parse_name
from sanaphor.vocabulary import DBO

CLASS_OF_TYPE = {"person": DBO.Person, "organisation": DBO.Organisation, "place": DBO.Place}
TYPES = (*CLASS_OF_TYPE, "other")

STEM = re.compile(rf"([^\W\d_]{{3,{STEM_LETTERS}}})[^\W\d_]*")
_TYPE_OF_CLASS = {class_: type for type, class_ in CLASS_OF_TYPE.items()}
_TYPE_OF_CATEGORY = {"person": "person", "organization": "organisation", "place": "place"}
_LONGEST_NAME = 150
_CONTEXT_CHARACTERS = 6_000
_NEAR_CHARACTERS = 70
_MOST_NEAR_MENTIONS = 4
_MOST_NAME_WORDS = 300
_SURE_FIRST_NAME = 3
"""The log odds from which a first name says more of a gender than pronouns do."""
_LEAST_RARITY = 0.8
"""A word that is in more than a sixth of all texts says nothing of their topic."""


class Context(msgspec.Struct, array_like=True, frozen=True):
    """What a document is about."""

    stems: frozenset[str]
    stem_norm: float
    names: frozenset[str]
    """The words of its names."""


class Record(msgspec.Struct, array_like=True):
    """A cluster, reduced to what identities are decided by and what lists of them show."""

    spans: list[Span]
    anchor: Span
    """The mention at which a correction of its identity is made: its first name, if it has one."""
    name: str
    """Its fullest name, or else its label."""
    names: list[str]
    type: str
    classes: list[str]
    gender: Gender | None
    entity: str | None
    confidence: float | None
    """That of its link, if the linker made it."""
    roles: list[str]
    near: str
    """The stems of the words around its first few mentions, with spaces between them."""
    sentences: list[int]
    quotations: int
    is_kept_apart: bool
    """Whether a correction speaks of this very cluster, so that it must not be bundled with others."""
    has_no_link: bool
    """Whether a correction says that it is no entity of the KB."""

    @property
    def analysed_name(self) -> Name:
        return analysed(self.name, self.type, self.gender)


def records_of(document: Document) -> Iterator[Record]:
    """Yield the record of each cluster that has a name or a link, or that a correction gives an identity."""
    starts = [sentence.begin for sentence in document.sentences]
    spoken = Counter(speech.speaker for speech in document.speech)
    unlinked = {span for span, link in pinned_links(document).items() if link is None}
    singled_out = {*unlinked, *spans_of_kind(document, CorrectionKind.APART)}
    placed = set(spans_of_kind(document, CorrectionKind.IS))
    types = list(map(_type, document.clusters))
    people = types.count("person")
    for cluster, type in zip(document.clusters, types, strict=True):
        mentions = cluster.mentions
        named = (m for m in mentions if m.name or m.kind in (Kind.NAME, None))
        names = list(dict.fromkeys(filter(None, (_name(document, mention) for mention in named))))
        # An office alone, such as "the Mayor", names no one.
        names = [name for name in names if type != "person" or parse_name(name).words]
        entity = cluster.entity or next((m.entity for m in mentions if m.entity), None)
        if not (names or entity or (placed and any(m.span in placed for m in mentions))):
            continue
        spans = [(m.begin, m.end) for m in mentions]
        name = _fullest(names, type) if names else (cluster.label or mentions[0].text)[:_LONGEST_NAME]
        pinned = any(m.link_source not in (None, LinkSource.LINKER) for m in mentions)
        confidences = [m.confidence for m in mentions if m.confidence is not None]
        yield Record(
            spans,
            next((m.span for m in mentions if m.name), spans[0]),
            name,
            names,
            type,
            list(map(str, mentions[0].types)),
            None if entity or type != "person" else _gender(mentions, name, people > 1),
            entity and str(entity),
            max(confidences) if entity and confidences and not pinned else None,
            list(cluster.roles),
            _near(document.text, spans),
            sorted({bisect_right(starts, begin) for begin, _ in spans}),
            sum(spoken[span] for span in spans) if spoken else 0,
            not singled_out.isdisjoint(spans),
            not entity and not unlinked.isdisjoint(spans),
        )


def context_of(document: Document, records: Iterable[Record]) -> Context:
    stems = stems_of(document.text[:_CONTEXT_CHARACTERS])
    words = [
        word for record in records if record.names for word in record.analysed_name.words if len(word) > 1
    ]
    return Context(stems, math.sqrt(weight_of(stems)), frozenset(words[:_MOST_NAME_WORDS]))


def stems_of(text: str) -> frozenset[str]:
    return frozenset(STEM.findall(text.lower())) - _commonest_stems()


def weight_of(stems: Iterable[str]) -> float:
    """Return the sum of the stems' squared rarities."""
    squares, unknown = _squared_rarities(), RAREST_WORD**2
    return math.fsum([squares.get(stem, unknown) for stem in stems])


@cache
def _squared_rarities() -> dict[str, float]:
    return {stem: rarity**2 for stem, rarity in rarities("stems").items()}


@cache
def _commonest_stems() -> frozenset[str]:
    return frozenset(stem for stem, rarity in rarities("stems").items() if rarity < _LEAST_RARITY)


def _name(document: Document, mention: Mention) -> str:
    """Another tool's mentions have no kind, so one of them is a name if it is capitalised."""
    if mention.name:
        return bare(document.text[mention.name[0] : mention.name[1]][:_LONGEST_NAME])
    is_name = mention.kind is Kind.NAME or (
        mention.kind is None and bare(mention.text).istitle() and mention.text.lower() not in PRONOUNS
    )
    return bare(mention.text[:_LONGEST_NAME]) if is_name else ""


def _fullest(names: Sequence[str], type: str) -> str:
    return names[0] if len(names) == 1 else max(names, key=lambda name: fullness(name, type))


def fullness(text: str, type: str) -> tuple[int, int, bool]:
    """Return a key that is greater for a name that says more. Titles say nothing."""
    words = analysed(text, type).words
    return (
        min(sum(len(word) > 1 for word in words), 2 if type == "person" else 9),
        len(words),
        not text.isupper(),
    )


def _type(cluster: Cluster) -> str:
    for class_ in reversed(cluster.mentions[0].types):
        if class_ in _TYPE_OF_CLASS:
            return _TYPE_OF_CLASS[class_]
    is_typed_by_kb = cluster.entity and cluster.mentions[0].types
    return "other" if is_typed_by_kb else _TYPE_OF_CATEGORY.get(cluster.category, "other")


def _gender(mentions: Sequence[Mention], name: str, has_rivals: bool) -> Gender | None:
    """Return the gender that a person's pronouns give, unless they may well be slips of the model's."""
    genders = [pronoun.gender for mention in mentions if (pronoun := PRONOUNS.get(mention.text.lower()))]
    male, female = genders.count(Gender.MALE), genders.count(Gender.FEMALE)
    if not (male > 2 * female or female > 2 * male):
        return None
    against = parse_name(name).female_log_odds * (1 if male > female else -1)
    is_slip = against >= _SURE_FIRST_NAME or (against > 0 and has_rivals and abs(male - female) == 1)
    return None if is_slip else Gender.MALE if male > female else Gender.FEMALE


def _near(text: str, spans: Sequence[Span]) -> str:
    around = ((begin, min(end, begin + _LONGEST_NAME)) for begin, end in spans[:_MOST_NEAR_MENTIONS])
    near = " ".join(text[max(begin - _NEAR_CHARACTERS, 0) : end + _NEAR_CHARACTERS] for begin, end in around)
    return " ".join(stems_of(near))
