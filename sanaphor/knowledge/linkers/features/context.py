"""What a feature may look at: the whole text, one name in it, and one candidate of that name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import log1p

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Gender, Kind
from sanaphor.english import PRONOUNS
from sanaphor.knowledge.kb.manifests import is_entity
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.coherence import TopicFit
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.knowledge.phrases import REGION
from sanaphor.knowledge.spellings import is_demonym, lower_words, unqualified, words_of
from sanaphor.knowledge.types.classes import Fit, fit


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
        self.names = NameIndex(names)
        self.people = NameIndex(name for name in names if name.mentions[0].category == "person")
        self.has_link_counts = any(
            count or facts.entities[iri].link_count for name in names for iri, count in name.counts.items()
        )
        self.type_fit = cache(lambda types, category: fit(facts, types, category))


class ClusterContext:
    """What is worked out once for a cluster."""

    def __init__(self, cluster: Cluster, names: list[Name]) -> None:
        self.category, self.names = cluster.category, NameIndex(names)
        self.gender = _gender_of_pronouns(cluster) if len(cluster.mentions) > 1 else None
        self.described_types = {class_ for mention in cluster.mentions for class_ in mention.own_types}


class NameContext:
    """What is worked out once for a name, whichever candidate is scored."""

    def __init__(self, text: TextContext, cluster: ClusterContext, name: Name) -> None:
        self.text, self.cluster, self.name = text, cluster, name
        self.best_share = max(name.shares.values())
        self.is_frequent_word = text.topics.has_word(name.text.lower())
        self.may_be_people = name.mentions[0].category != "place" or name.text.endswith("ans")
        self.has_region = any(REGION.match(text.document.text, m.name[1]) for m in name.mentions if m.name)
        self.of_longer_names = cluster.names.candidates_of_longer_names(name)
        is_person = cluster.category == "person"
        self.of_full_names = text.people.candidates_of_longer_names(name) if is_person else None
        # A user's entity whose type clashes counts only if the name has several words, or no other use.
        is_distinct = " " in name.text or (len(name.counts) == 1 and not self.is_frequent_word)
        own = (iri for iri in name.exact if not is_entity(iri))
        self.users_entities = [iri for iri in own if is_distinct or self.type_fit(iri) is not Fit.CLASH]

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


def _gender_of_pronouns(cluster: Cluster) -> Gender | None:
    pronouns = (PRONOUNS.get(m.text.lower()) for m in cluster.mentions if m.kind is Kind.PRONOUN)
    genders = [pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender]
    return max(dict.fromkeys(genders), key=genders.count, default=None)
