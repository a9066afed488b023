"""What a document says for and against each candidate of each name: the features of the default linker."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import log, log1p

import numpy as np
from numpy.typing import NDArray
from rdflib import URIRef

from sanaphor.document import Cluster, Document, Gender, Kind
from sanaphor.english import PRONOUNS
from sanaphor.knowledge.kb.manifests import is_entity
from sanaphor.knowledge.linkers.features.candidates import Name, names_in, words_of
from sanaphor.knowledge.linkers.features.coherence import topic_fits
from sanaphor.knowledge.linkers.features.topics import Topics, Vectors, lower_words
from sanaphor.knowledge.phrases import REGION
from sanaphor.knowledge.spellings import unqualified
from sanaphor.knowledge.types.classes import Fit, ancestors, fit

TOPIC_FEATURES = (
    "its topic is known",
    "its topic is known from many links",
    "its topic fits at all",
    "its topic fits the words nearby",
    "its topic fits the whole text",
    "its topic fits the other entities",
    "another sense fits the context better",
)
FEATURES = (
    "how such names are linked in general",
    "its share of the name's links",
    "it has most of the name's links",
    "its links under this name",
    "its links under this name, which is not its label",
    "its links under any name",
    "it has no counted links",
    "the KB counts no links",
    "it is the name's most linked sense",
    "the name has other senses",
    "the name is a frequent word",
    "the name is its label or a redirect's",
    "the name is its label, but mostly leads elsewhere",
    "the name is its label, bar a qualifier",
    "the name is a part of its label",
    "the name ends its label",
    "the name is its initials",
    "the name looks like its demonym",
    "the name is that of its people",
    "the KB spells the name otherwise",
    "the KB knows only a part of the name",
    "the whole phrase is a name of it",
    "the whole phrase is a name of another",
    "the rest of its label is in the text",
    "the rest of its label is not in the text",
    "the text puts the name in another region",
    "its type fits",
    "its type clashes",
    "it has no type",
    "it is a common noun",
    "its gender fits the pronouns",
    "its gender clashes with the pronouns",
    "a description in the cluster fits its type",
    "another name in the cluster leads to it",
    "another name in the text leads to it",
    "a longer name in the cluster does not lead to it",
    "a person's full name in the text does not lead to it",
    "your own KB has the name",
    "your own KB has the name for another",
    *TOPIC_FEATURES,
)
_MINOR_SHARE = 0.25
"""A title that gets less of its own name's links is most often a disambiguation page, or a lost redirect."""

_FAME = FEATURES.index("its links under any name")
_GOOD_FIT = 0.5
_DEMONYM = re.compile(r"(?:ans?|ish|ese|is|nch|tch|lsh|iss|eks)$")


@dataclass(frozen=True, slots=True)
class Evidence:
    names: list[Name]
    """Those that have candidates."""
    forms: list[str]
    """Their kinds, each with weights of its own: "Jordan" is less sure than "Michael Jordan"."""
    rows: NDArray[np.float64]
    """The `FEATURES` of the first name's candidates, then of the second's, and so on."""
    sizes: list[int]
    """How many candidates each name has."""


def weigh(document: Document, topics: Topics) -> Evidence | None:
    """Returns None if no name has a candidate."""
    clusters = [(cluster, names) for cluster in document.clusters if (names := names_in(document, cluster))]
    every_name = [name for _, names in clusters for name in names]
    if not (known := [name for name in every_name if name.counts]):
        return None
    text = _Text(document, every_name, topics)
    rows: list[tuple[float, ...]] = []
    forms: list[str] = []
    for cluster, names in clusters:
        if any(name.counts for name in names):
            category = cluster.category
            rows += text.rows(cluster, category, names)
            forms += [_form(name.text, category) for name in names if name.counts]
    sizes = [len(name.counts) for name in known]
    columns = np.array(rows, np.float64)
    fits = topic_fits(document.text, text.words, known, topics)
    return Evidence(known, forms, np.hstack((columns, _topic_columns(fits, columns[:, _FAME], sizes))), sizes)


class _Support:
    """Which entities some names lead to, and which longer names hold each word."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._leads: dict[URIRef, dict[str, float]] = defaultdict(dict)
        self._holding: dict[str, dict[str, Name]] = defaultdict(dict)
        for name in names:
            for entity, share in name.shares.items():
                self._leads[entity][name.text] = share
            for word in words_of(name.text):
                self._holding[word][name.text] = name

    def from_other_names(self, name: Name, entity: URIRef) -> float:
        leads = self._leads[entity]
        return max(share for text, share in leads.items() if text != name.text) if len(leads) > 1 else 0.0

    def of_longer_names(self, name: Name) -> set[URIRef] | None:
        """The candidates of the names that hold this one, or None if no name does."""
        words = words_of(name.text)
        others = self._holding[min(words)].values() if words else ()
        longer = [other.counts for other in others if words < words_of(other.text)]
        return set().union(*longer) if longer else None


class _Text:
    def __init__(self, document: Document, names: list[Name], topics: Topics) -> None:
        facts = document.facts
        self._text, self._facts, self._topics = document.text, facts, topics
        self._support = _Support(names)
        self._people = _Support(name for name in names if name.mentions[0].category == "person")
        self.words = set(lower_words(document.text))
        self._has_counts = any(
            count or facts.entities[iri].link_count for name in names for iri, count in name.counts.items()
        )
        self._fits: dict[tuple[tuple[URIRef, ...], str], Fit] = {}

    def rows(self, cluster: Cluster, category: str, names: list[Name]) -> Iterator[tuple[float, ...]]:
        """All but the `TOPIC_FEATURES`, for each candidate of the cluster's names."""
        facts, has_counts = self._facts, self._has_counts
        support = _Support(names) if len(names) > 1 else None
        gender = _gender(cluster) if len(cluster.mentions) > 1 else None
        described = {class_ for mention in cluster.mentions for class_ in mention.own_types}
        for name in (name for name in names if name.counts):
            of_longer = support.of_longer_names(name) if support else None
            of_full_names = self._people.of_longer_names(name) if category == "person" else None
            best_share, own = max(name.shares.values()), self._own_entities(name, category)
            senses, is_word = log(len(name.counts)), self._topics.has_word(name.text.lower())
            may_be_people = name.mentions[0].category != "place" or name.text.endswith("ans")
            has_region = any(REGION.match(self._text, m.name[1]) for m in name.mentions if m.name)
            for iri, share in name.shares.items():
                entity, count, is_exact = facts.entities[iri], name.counts[iri], iri in name.exact
                *likeness, is_its_demonym, rest = _likeness(name.text, entity.label)
                rest_seen = len(rest & self.words) / len(rest) if rest else 0.0
                type_fit = self._fit(entity.types, category)
                yield (
                    1.0,
                    log(share) / 2,
                    share,
                    log1p(count) / 2,
                    0.0 if is_exact else log1p(count) / 2,
                    log1p(entity.link_count) / 2,
                    has_counts and not count,
                    not has_counts,
                    share == best_share,
                    senses,
                    is_word,
                    is_exact,
                    share < _MINOR_SHARE and entity.label == name.text,
                    *likeness,
                    is_its_demonym,
                    is_its_demonym and may_be_people and self._fit(entity.types, "place") is Fit.MATCH,
                    name.is_respelled,
                    name.is_shortened,
                    iri in name.of_whole_phrase,
                    bool(name.of_whole_phrase) and iri not in name.of_whole_phrase,
                    rest_seen,
                    bool(rest) and rest_seen < 1,
                    has_region and not rest_seen and ", " in entity.label,
                    type_fit is Fit.MATCH,
                    type_fit is Fit.CLASH,
                    not entity.types,
                    entity.is_common_noun,
                    gender is not None and entity.gender is gender,
                    gender is not None and entity.gender not in (None, gender),
                    bool(described) and not described.isdisjoint(ancestors(facts, entity.types)),
                    support.from_other_names(name, iri) if support else 0.0,
                    self._support.from_other_names(name, iri),
                    of_longer is not None and iri not in of_longer,
                    of_full_names is not None and iri not in of_full_names,
                    iri in own,
                    bool(own) and iri not in own,
                )

    def _own_entities(self, name: Name, category: str) -> list[URIRef]:
        """The user's entities of this name. Where the type clashes, one word will do only if it is unique."""
        is_distinct = " " in name.text or (
            len(name.counts) == 1 and not self._topics.has_word(name.text.lower())
        )
        return [
            iri
            for iri in name.exact
            if not is_entity(iri)
            and (is_distinct or self._fit(self._facts.entities[iri].types, category) is not Fit.CLASH)
        ]

    def _fit(self, types: tuple[URIRef, ...], category: str) -> Fit:
        if (found := self._fits.get((types, category))) is None:
            found = self._fits[types, category] = fit(self._facts, types, category)
        return found


def _topic_columns(fits: Vectors, fame: NDArray[np.float64], sizes: list[int]) -> NDArray[np.float64]:
    is_known, total = fits.any(axis=1), fits.sum(axis=1)
    behind = np.repeat(np.maximum.reduceat(total, np.cumsum([0, *sizes[:-1]])), sizes) - total
    return np.column_stack((is_known, is_known * fame, np.minimum(total, _GOOD_FIT), fits, is_known * behind))


@lru_cache(maxsize=50_000)
def _likeness(name: str, label: str) -> tuple[bool, bool, bool, bool, bool, frozenset[str]]:
    """The features that compare a name with a label, and the label's other words."""
    title, words = unqualified(label), words_of(name)
    return (
        title.removeprefix("The ") == name.removeprefix("The "),
        words < words_of(title),
        title.endswith(f" {name}"),
        name.isupper() and name.replace(".", "") == "".join(filter(str.isupper, title)),
        is_demonym(name, label),
        words_of(label) - words,
    )


def is_demonym(name: str, label: str) -> bool:
    """Whether a name looks like that of a place's people: "French" or "Americans", but not "Britain"."""
    return bool(_DEMONYM.search(name)) and words_of(name).isdisjoint(words_of(label))


def _form(name: str, category: str) -> str:
    if " " not in name and name.isupper():
        return "acronym"
    return f"{'long' if ' ' in name else 'short'} {category if category in ('person', 'place') else 'other'}"


def _gender(cluster: Cluster) -> Gender | None:
    pronouns = (PRONOUNS.get(m.text.lower()) for m in cluster.mentions if m.kind is Kind.PRONOUN)
    genders = [pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender]
    return max(dict.fromkeys(genders), key=genders.count, default=None)
