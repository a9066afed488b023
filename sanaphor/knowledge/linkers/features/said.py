"""What a text says that a name's bearer is, and whether a candidate is that."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rdflib import URIRef

from sanaphor.document import Cluster, Entity, Facts
from sanaphor.knowledge.role_phrases import RolePhrase
from sanaphor.knowledge.spellings import lower_words, words_of
from sanaphor.knowledge.types.classes import ancestors
from sanaphor.knowledge.types.role_classes import is_occupation, role_classes
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.titles import split_qualifier

_PERSON = SANA.Person


@dataclass(slots=True)
class Said:
    """The descriptions of all the clusters that have one name."""

    classes: set[URIRef] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """All the words of the phrases, for their topic."""
    terms: set[str] = field(default_factory=set)
    """A person's role nouns, and the classes above them, for the reader."""
    has_occupation: bool = False

    def add(self, cluster: Cluster, phrases: Iterable[RolePhrase], facts: Facts) -> None:
        is_person = cluster.category == "person"
        self.classes.update(class_ for mention in cluster.mentions for class_ in mention.own_types)
        for phrase in phrases:
            # The front end may be wrong about a thing: it takes "Mercury" for a place, or for a company.
            classes = role_classes(phrase, "person" if is_person else "", facts)
            is_job = is_person and is_occupation(phrase, classes, facts)
            if classes or is_job:
                self.classes.update(classes)
                self.nouns.update(phrase.nouns)
                self.words.update(lower_words(phrase.text))
                self.terms.update(phrase.nouns[-1:], map(_short, ancestors(facts, classes[:1])))
                self.has_occupation |= is_job

    def fits(self, entity: Entity, facts: Facts) -> bool:
        """Say whether a description is of the entity's kind, beyond its being a person or a place."""
        if not (self.classes or self.nouns):
            return False
        if not self.nouns.isdisjoint(words_of(split_qualifier(entity.label)[1])):
            return True
        general = ancestors(facts, (_PERSON, facts.coarse.get(_PERSON, _PERSON)))
        if not (self.classes - general).isdisjoint(ancestors(facts, entity.types)):
            return True
        specific = set(entity.types).difference(general, facts.coarse.values())
        return not specific.isdisjoint(ancestors(facts, self.classes))


def _short(class_: URIRef) -> str:
    return class_.rpartition("/")[2].removeprefix("wordnet_")
