"""What a feature may look at: the whole text, one name in it, and one candidate of that name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import log1p

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Gender, Kind, SpeechKind
from sanaphor.english import PRONOUNS, personal_name
from sanaphor.knowledge.everyday_words import is_everyday_word
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.coherence import TopicFit
from sanaphor.knowledge.linkers.features.said import Said
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.knowledge.phrases import REGION, capitalised_noun
from sanaphor.knowledge.spellings import is_demonym, lower_words, unqualified, without_legal_form, words_of
from sanaphor.knowledge.types.classes import Fit, ancestors, fit
from sanaphor.vocabulary import SANA

_AGE = re.compile(r"\s?[,(]\s?(?:aged? )?\d\d?\s?[,)]")
_NUMBER = re.compile(r" \d{1,3}\b")
_SAINTS_PLACE = re.compile(r"(?:St\.?|Saint) \w+['’]s")
_EVERYDAY_TITLES = frozenset("mr mrs ms miss mx dr doctor prof professor cllr councillor rev".split())
_LOCAL_TITLES = frozenset(
    """cllr councillor councilor councilman councilwoman alderman pc constable detective det inspector
    nurse headteacher clerk registrar""".split()
)
_CONCEPT = SANA.Concept
_MOST_BEARERS_OF_MONONYM = 15
_SETTLING_FIT, _SETTLING_NAMES = 1.0, 0.45


class NameIndex:
    """Some names, indexed by their candidates and by their words."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._shares: dict[URIRef, dict[str, float]] = defaultdict(dict)
        self._with_word: dict[str, dict[str, Name]] = defaultdict(dict)
        for name in names:
            for entity, share in name.shares.items():
                self._shares[entity][name.text] = share
            for word in words_of(name.text):
                self._with_word[word][name.text] = name

    def share_under_other_names(self, name: Name, entity: URIRef) -> float:
        """Return the largest share that the entity has of any name but this one."""
        shares = self._shares[entity]
        return max(share for text, share in shares.items() if text != name.text) if len(shares) > 1 else 0.0

    def candidates_of_longer_names(self, name: Name) -> set[URIRef] | None:
        """Return the candidates of the names that contain this one, or None if no name does."""
        words = words_of(name.text)
        others = self._with_word[min(words)].values() if words else ()
        longer = [other.counts for other in others if words < words_of(other.text)]
        return set().union(*longer) if longer else None


class TextContext:
    """What is worked out once for a document."""

    def __init__(self, document: Document, names: list[Name], topics: Topics) -> None:
        self.document, self.topics, facts = document, topics, document.facts
        self.words = set(lower_words(document.text))
        self.shortness = 1 / (1 + len(self.words) / 15)
        """Near 1 for a text of a few words, which cannot be expected to support any topic."""
        self.is_talk_or_letter = any(part.kind is not SpeechKind.QUOTATION for part in document.speech)
        self.names = NameIndex(names)
        self.is_known_person = {n.text: bool(n.counts) for n in names if n.person and n.person.is_full}
        self.known_people = sum(self.is_known_person.values())
        entities = ((count, facts.entities[iri]) for name in names for iri, count in name.counts.items())
        self.has_link_counts = any(count or e.link_count or e.is_prominent for count, e in entities)
        self.inside_other_names = {
            offset
            for name in names
            for mention in name.mentions
            if mention.name and " " in name.text and mention.category != "person"
            for offset in range(*mention.name)
        }
        """The offsets that the longer names of places, organisations and things cover."""
        self.type_fit = cache(lambda types, category: fit(facts, types, category))


class ClusterContext:
    """What is worked out once for a cluster."""

    def __init__(self, cluster: Cluster, names: list[Name]) -> None:
        self.category, self.names = cluster.category, NameIndex(names)
        self.gender = _gender_of_pronouns(cluster) if len(cluster.mentions) > 1 else None


class NameContext:
    """What is worked out once for a name, whichever candidate is scored."""

    def __init__(self, text: TextContext, cluster: ClusterContext, name: Name, said: Said) -> None:
        self.text, self.cluster, self.name, self.said = text, cluster, name, said
        self.notability = self.notability_of_roles = 0.0
        """What the reader makes of the words around a person's name, and of their roles, as log odds."""
        self.best_share = max(name.shares.values())
        self.is_frequent_word = text.topics.has_word(name.text.lower())
        self.may_be_people = name.mentions[0].category != "place" or name.text.endswith("ans")
        self.has_region = any(REGION.match(text.document.text, m.name[1]) for m in name.mentions if m.name)
        self.of_longer_names = cluster.names.candidates_of_longer_names(name)
        first, words = name.mentions[0], name.person.words if name.person else ()
        self.has_age = bool(words and first.name and _AGE.match(text.document.text, first.name[1]))
        self.first_name_bearers = text.topics.first_names.get(words[0], 0) if words else 0
        self.surname_bearers = text.topics.surnames.get(words[-1], 0) if words else 0
        self.commonness = log1p(self.first_name_bearers * self.surname_bearers / 1000) / 2
        self.is_short_person = len(words) == 1
        self.is_titled_surname = (
            self.is_short_person and personal_name(text.document, first).title in _EVERYDAY_TITLES
        )
        self.has_local_title = bool(words) and any(
            personal_name(text.document, mention).title in _LOCAL_TITLES for mention in name.mentions
        )
        self.is_eponym = bool(words) and all(
            (m.name and m.name[0] in text.inside_other_names) or _SAINTS_PLACE.fullmatch(m.text)
            for m in name.mentions
        )
        self.is_noun_phrase = bool(text.document.facts.senses.get(capitalised_noun(first)))
        is_one_word = " " not in name.text
        self.is_first_name = is_one_word and self.first_name_bearers > max(2 * self.surname_bearers, 2)
        is_noun = (
            is_one_word and not name.text.isupper() and is_everyday_word(text.document, name.text.lower())
        )
        self.is_definite_noun = is_noun and all(m.text[:4].lower() == "the " for m in name.mentions)
        self.is_numbered = is_noun and bool(
            first.name and _NUMBER.fullmatch(text.document.text, first.name[1], first.end)
        )
        self.fitting_share = sum(
            share for iri, share in name.shares.items() if self.type_fit(iri) is Fit.MATCH
        )
        is_counted = name.text in text.is_known_person
        others = len(text.is_known_person) - is_counted
        self.unknown_people = (others - (text.known_people - is_counted)) / (others + 1)

    def type_fit(self, iri: URIRef, category: str | None = None) -> Fit:
        """Say how the entity's types fit a category, which is by default the cluster's."""
        types = self.text.document.facts.entities[iri].types
        return self.text.type_fit(types, category or self.cluster.category)


class CandidateContext:
    """One candidate of one name. Each feature is a function of this."""

    def __init__(self, use: NameContext, iri: URIRef, topic: TopicFit) -> None:
        self.text, self.cluster, self.name, self.use = use.text, use.cluster, use.name, use
        self.iri, self.entity, self.topic = iri, use.text.document.facts.entities[iri], topic
        name, label = use.name, self.entity.label
        self.share, self.links, self.is_exact = name.shares[iri], name.counts[iri], iri in name.exact
        self.fame, self.type_fit = log1p(self.entity.link_count) / 2, use.type_fit(iri)
        self.title, self.is_demonym = unqualified(label), is_demonym(name.text, label)
        self.rest_of_label = rest = words_of(label) - words_of(name.text)
        self.rest_in_text = len(rest & use.text.words) / len(rest) if rest else 0.0
        self.is_described = use.said.fits(self.entity, use.text.document.facts)
        self.other_names = use.text.names.share_under_other_names(name, iri)
        is_spelled_out = self.rest_in_text == 1 or self.other_names > 0.5
        self.is_bare_surname = (
            use.is_short_person and (bool(rest) or use.is_titled_surname) and not is_spelled_out
        )
        """Whether the text has only this one word of a person's name."""

    @property
    def lack_of_support(self) -> float:
        """How far the topic of the text falls short of pointing to this entity: 0 if it surely does."""
        support = (self.topic.nearby_words + self.topic.whole_text) / 2 + self.topic.other_names
        return min(max(1 - support, 0.0), 1.0)

    @property
    def is_company_by_title(self) -> bool:
        """Whether an organisation's name is the title of a well-known one, as "Shell" is of "Shell plc"."""
        is_well_known = (
            self.cluster.category == "organization"
            and self.entity.is_prominent
            and self.type_fit is Fit.MATCH
        )
        return (
            is_well_known
            and not self.entity.is_common_noun
            and without_legal_form(self.title) == self.name.text
        )

    @property
    def is_concept(self) -> bool:
        return _CONCEPT in ancestors(self.text.document.facts, self.entity.types)

    @property
    def is_settled_person(self) -> bool:
        """Whether the text says which bearer of a first name it means."""
        if self.use.first_name_bearers > _MOST_BEARERS_OF_MONONYM and self.entity.label == self.name.text:
            # Sarah and David have articles, but most who are called so are not in the Bible.
            return self.topic.total - self.topic.other_names > _SETTLING_FIT
        return self._is_spelled_out() or self.topic.total > _SETTLING_FIT

    @property
    def is_settled_noun(self) -> bool:
        """Whether the text says which court or council it means. Words of law would fit any court."""
        return self._is_spelled_out() or self.topic.other_names > _SETTLING_NAMES

    def _is_spelled_out(self) -> bool:
        is_its_title = (
            self.entity.label.removeprefix("The ") == self.name.text and not self.entity.is_common_noun
        )
        return (is_its_title and self.entity.is_prominent) or self.rest_in_text == 1 or self.other_names > 0.5


def _gender_of_pronouns(cluster: Cluster) -> Gender | None:
    pronouns = (PRONOUNS.get(m.text.lower()) for m in cluster.mentions if m.kind is Kind.PRONOUN)
    genders = [pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender]
    return max(dict.fromkeys(genders), key=genders.count, default=None)
