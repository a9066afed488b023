"""What a document says for and against each candidate of each name: the features of the default linker."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log, log1p

import numpy as np
from rdflib import URIRef

from sanaphor.document import Cluster, Document, Gender, Kind, Mention
from sanaphor.english import PRONOUNS, plain, titled_gender, untitled
from sanaphor.knowledge.classes import Fit, ancestors, fit
from sanaphor.knowledge.phrases import name_forms
from sanaphor.knowledge.topics import Topics, topic_words, unit

FEATURES = (
    "how such names are linked in general",
    "its share of the name's links",
    "its links under this name",
    "its links under any name",
    "it has no counted links",
    "the KB counts no links",
    "it is the name's most linked sense",
    "the name has other senses",
    "the name is its label or a redirect's",
    "the name is its label, bar a qualifier",
    "the name is a part of its label",
    "the name ends its label",
    "the name is its initials",
    "the name looks like its demonym",
    "the whole phrase is a name of it",
    "the whole phrase is a name of another",
    "the rest of its label is in the text",
    "the rest of its label is not in the text",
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
    "its topic is known",
    "its topic fits the words nearby",
    "its topic fits the whole text",
    "its topic fits the other entities",
    "another sense fits the context better",
)

_NEARBY_CHARACTERS = 200
_WORD = re.compile(r"\w+")
_QUALIFIER = re.compile(r" \(.*|, .*")
_DEMONYM = re.compile(r"(?:ans?|ish|ese|is|nch|tch|lsh|iss|eks)$")


@dataclass(slots=True)
class Name:
    """The mentions of one cluster that have the same name. They get the same link."""

    cluster: Cluster
    text: str
    mentions: list[Mention] = field(default_factory=list)
    counts: Counter[URIRef] = field(default_factory=Counter)
    """Its candidates, with their links under this name."""
    exact: set[URIRef] = field(default_factory=set)
    of_whole_phrase: set[URIRef] = field(default_factory=set)
    shares: dict[URIRef, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Evidence:
    name: Name
    form: str
    """What kind of name it is. Each has weights of its own: "Jordan" is less sure than "Michael Jordan"."""
    rows: list[tuple[float, ...]]
    """The `FEATURES` of each of the name's candidates."""


def weigh(document: Document, topics: Topics) -> Iterator[Evidence]:
    """Yield the evidence for each name that has candidates."""
    names = [_names(document, cluster) for cluster in document.clusters]
    if any(name.counts for of_cluster in names for name in of_cluster):
        text = _Text(document, [name for of_cluster in names for name in of_cluster], topics)
        for of_cluster in filter(None, names):
            yield from text.evidence(of_cluster)


def _names(document: Document, cluster: Cluster) -> list[Name]:
    names: dict[tuple[str, Gender | None], Name] = {}
    forms: dict[object, dict[str, None]] = defaultdict(dict)
    for mention in cluster.mentions:
        if mention.name and not mention.inside_name:
            text = plain(document.text[slice(*mention.name)])
            key = text, titled_gender(mention.text)
            names.setdefault(key, Name(cluster, text)).mentions.append(mention)
            forms[key].update(dict.fromkeys(name_forms(document, mention)))
    for key, name in names.items():
        # "President Mubarak" is looked up without its title only if it is unknown with it.
        known = [form for form in forms[key] if document.facts.candidates.get(form)]
        fuller = [form for form in known if len(form) >= len(name.text)]
        name.text = name.text if fuller else untitled(name.text)
        # "Mrs. Obama" is not Barack. With a full name, it is likelier the KB's gender that is wrong.
        titled = key[1] if name.mentions[0].text.count(" ") < 2 else None
        for form in fuller or known:
            for candidate in document.facts.candidates[form]:
                if titled and document.facts.entities[candidate.entity].gender not in (None, titled):
                    continue
                name.counts[candidate.entity] += candidate.count
                if candidate.exact:
                    name.exact.add(candidate.entity)
                if len(form.removeprefix("The ")) > len(name.text):
                    name.of_whole_phrase.add(candidate.entity)
        uses = {entity: count + 0.1 + (entity in name.exact) for entity, count in name.counts.items()}
        total = sum(uses.values())
        name.shares = {entity: use / total for entity, use in uses.items()}
    return list(names.values())


class _Support:
    """Which entities some names lead to, and which longer names hold each word."""

    def __init__(self, names: Sequence[Name]) -> None:
        self._leads: dict[URIRef, dict[str, float]] = defaultdict(dict)
        self._holding: dict[str, dict[str, Name]] = defaultdict(dict)
        for name in names:
            for entity, share in name.shares.items():
                self._leads[entity][name.text] = share
            for word in _words(name.text):
                self._holding[word][name.text] = name

    def from_other_names(self, name: Name, entity: URIRef) -> float:
        return max((share for text, share in self._leads[entity].items() if text != name.text), default=0.0)

    def longer_names(self, name: Name) -> list[Name]:
        words = _words(name.text)
        others = self._holding[min(words)].values() if words else ()
        return [other for other in others if words < _words(other.text)]


class _Text:
    def __init__(self, document: Document, names: list[Name], topics: Topics) -> None:
        self._text, self._facts, self._topics = document.text, document.facts, topics
        self._support = _Support(names)
        self._people = _Support([name for name in names if name.mentions[0].category == "person"])
        self._all_words = set(_WORD.findall(document.text.lower()))
        self._topic = topics.of_words(self._all_words)
        entities = list(dict.fromkeys(entity for name in names for entity in name.counts))
        self._vectors = dict(zip(entities, topics.of_entities(entities), strict=True))
        self._has_counts = any(self._facts.entities[entity].link_count for entity in entities) or any(
            name.counts.total() for name in names
        )
        self._name_vectors = {
            name.text: np.fromiter(name.shares.values(), np.float32) @ [self._vectors[e] for e in name.shares]
            for name in names
            if name.shares
        }
        self._entities_topic = np.sum(list(self._name_vectors.values()), axis=0)

    def evidence(self, names: list[Name]) -> Iterator[Evidence]:
        """For the names of one cluster."""
        facts, cluster = self._facts, names[0].cluster
        support, category, gender = _Support(names), cluster.category, _gender(cluster)
        described = {class_ for mention in cluster.mentions for class_ in mention.own_types}
        for name in (name for name in names if name.counts):
            words = _words(name.text)
            longer = support.longer_names(name)
            full_names = self._people.longer_names(name) if category == "person" else []
            topic_fits = self._topic_fits(name)
            best_fit, best_share = max(map(sum, topic_fits)), max(name.shares.values())
            rows = []
            for (iri, share), topic_fit in zip(name.shares.items(), topic_fits, strict=True):
                entity = facts.entities[iri]
                title = _QUALIFIER.sub("", entity.label)
                rest = _words(entity.label) - words
                rest_seen = len(rest & self._all_words) / len(rest) if rest else 0.0
                type_fit = fit(facts, entity.types, category)
                rows.append(
                    (
                        1.0,
                        log(share) / 2,
                        log1p(name.counts[iri]) / 2,
                        log1p(entity.link_count) / 2,
                        self._has_counts and not name.counts[iri],
                        not self._has_counts,
                        share == best_share,
                        log(len(name.counts)),
                        iri in name.exact,
                        title.removeprefix("The ") == name.text.removeprefix("The "),
                        words < _words(title),
                        title.endswith(f" {name.text}"),
                        name.text.replace(".", "") == "".join(filter(str.isupper, title)),
                        is_demonym(name.text, title),
                        iri in name.of_whole_phrase,
                        bool(name.of_whole_phrase) and iri not in name.of_whole_phrase,
                        rest_seen,
                        bool(rest) and rest_seen < 1,
                        type_fit is Fit.MATCH,
                        type_fit is Fit.CLASH,
                        not entity.types,
                        entity.is_common_noun,
                        gender is not None and entity.gender is gender,
                        gender is not None and entity.gender not in (None, gender),
                        bool(described) and not described.isdisjoint(ancestors(facts, entity.types)),
                        support.from_other_names(name, iri),
                        self._support.from_other_names(name, iri),
                        bool(longer) and not any(iri in other.counts for other in longer),
                        bool(full_names) and not any(iri in other.counts for other in full_names),
                        any(topic_fit),
                        *topic_fit,
                        best_fit - sum(topic_fit) if any(topic_fit) else 0.0,
                    )
                )
            yield Evidence(name, _form(name.text, category), rows)

    def _topic_fits(self, name: Name) -> list[list[float]]:
        """Each candidate's cosine with the words nearby, the whole text, and the other names' entities."""
        first = name.mentions[0]
        nearby = self._text[max(first.begin - _NEARBY_CHARACTERS, 0) : first.end + _NEARBY_CHARACTERS]
        nearby_topic = self._topics.of_words(set(topic_words(nearby)) - _words(name.text))
        others = self._entities_topic - self._name_vectors[name.text]
        contexts = np.array((nearby_topic, self._topic, unit(others) * (others @ others > 1e-4)))
        fits: list[list[float]] = (np.array([self._vectors[e] for e in name.counts]) @ contexts.T).tolist()
        return fits


@lru_cache(maxsize=50_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower())) - {"the", "of"}


def is_demonym(name: str, label: str) -> bool:
    """Whether a name looks like that of a place's people: "French" or "Americans", but not "Britain"."""
    return bool(_DEMONYM.search(name)) and _words(name).isdisjoint(_words(label))


def _form(name: str, category: str) -> str:
    if " " not in name and name.isupper():
        return "acronym"
    return f"{'long' if ' ' in name else 'short'} {category if category in ('person', 'place') else 'other'}"


def _gender(cluster: Cluster) -> Gender | None:
    pronouns = (PRONOUNS.get(m.text.lower()) for m in cluster.mentions if m.kind is Kind.PRONOUN)
    genders = Counter(pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender)
    return genders.most_common(1)[0][0] if genders else None
