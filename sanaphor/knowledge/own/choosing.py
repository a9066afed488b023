"""Weigh the user's entities that a name may mean, against each other and against its public namesakes.

No labelled texts exist for a user's vocabulary, so these amounts are set and not learned. All are log odds.
"""

from collections import Counter
from collections.abc import Iterator, Set
from math import exp
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Candidate, Document, Facts
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.coherence import nearby_words
from sanaphor.knowledge.linkers.features.topics import topics_of_model
from sanaphor.knowledge.own.matching import Match
from sanaphor.knowledge.spellings import lower_words, words_of
from sanaphor.knowledge.types.classes import Fit, fit

_Reason = tuple[str, float]

_MATCHES = {
    Match.LABEL: ("Your own KB gives it this name.", 3.0),
    Match.VARIANT: ("The name is a form of its name in your own KB.", 1.8),
    Match.SURNAME: ("The name is its surname in your own KB.", 1.0),
}
_NEARBY_WORD, _FAR_WORD, _MOST_FOR_WORDS = 1.5, 0.5, 4.0
_AGAINST = -4.0
_PLAIN_TOPIC_FIT = 0.9
_NO_TOPIC_FIT = 0.0
_FEWEST_TOPIC_WORDS = 4
_STEM = 6
_EMPTY_WORDS = frozenset("the and for with from that this who was are has had not".split())


class Namesake(NamedTuple):
    """What speaks for the likeliest public entity of the same name."""

    probability: float
    is_described: bool
    topic_fit: float


def own_candidates(
    document: Document, name: Name, text_stems: Set[str], namesake: Namesake | None
) -> list[Candidate]:
    """Return the name's candidates in the user's files. Their probabilities add up to less than 1."""
    entities = document.facts.entities
    described = {iri: stems(lower_words(entities[iri].description)) for iri in name.own}
    bearers = Counter(stem for of_entity in described.values() for stem in of_entity)
    nearby, own_words = stems(nearby_words(document.text, name)), stems(words_of(name.text))
    reasons: dict[URIRef, list[_Reason]] = {}
    for iri, match in name.own.items():
        # A word that all of them have tells none apart.
        telling = {s for s in described[iri] - own_words if bearers[s] < max(len(described), 2)}
        support = _NEARBY_WORD * len(telling & nearby) + _FAR_WORD * len((telling & text_stems) - nearby)
        reasons[iri] = [_MATCHES[match], *_doubts(document, name, iri, namesake)]
        if support:
            reasons[iri].append(("The text has words of its description.", min(support, _MOST_FOR_WORDS)))
    odds = {iri: exp(sum(amount for _, amount in of)) for iri, of in reasons.items()}
    total = 1 + sum(odds.values())
    return [
        Candidate(iri, 0, name.own[iri] is Match.LABEL, odds[iri] / total, tuple(of))
        for iri, of in reasons.items()
    ]


def stems(words: Set[str] | list[str]) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in words if len(word) > 2 and word not in _EMPTY_WORDS}


def _doubts(document: Document, name: Name, iri: URIRef, namesake: Namesake | None) -> Iterator[_Reason]:
    entity, match, mention = document.facts.entities[iri], name.own[iri], name.mentions[0]
    is_one_word = " " not in name.text
    if match is not Match.LABEL and mention.category != "person":
        yield "The name does not seem to be a person's.", _AGAINST
    elif is_one_word and namesake and _clashes(document.facts, entity.types, mention.category):
        # The front end takes "Phoenix" for a place even where it acts.
        token = document.tokens[mention.head or 0]
        if not (token.relation == "nsubj" and document.tokens[token.head or 0].pos == "VERB"):
            yield "Its type clashes with the mention.", _AGAINST
    if entity.is_common_noun or name.text.islower():
        if is_one_word and _is_off_topic(document, name, entity.description):
            yield "The text is on another topic than its description.", _AGAINST
    elif namesake and (namesake.is_described or namesake.topic_fit > _PLAIN_TOPIC_FIT):
        yield "The text fits a public entity of this name.", _AGAINST * min(2 * namesake.probability, 1)
    elif namesake and match is not Match.LABEL:
        yield "A public entity usually goes by this name.", round(_AGAINST / 2 * namesake.probability, 2)


def _clashes(facts: Facts, types: tuple[URIRef, ...], category: str) -> bool:
    """A country may be an organisation too, but the user's company is hardly the place of its name."""
    how = fit(facts, types, category)
    is_company_as_place = category == "place" and fit(facts, types, "organization") is Fit.MATCH
    return how is Fit.CLASH or (how is Fit.OPEN and is_company_as_place)


def _is_off_topic(document: Document, name: Name, description: str) -> bool:
    """Say whether an everyday word stands among words that have nothing to do with its description."""
    topics = topics_of_model(document.model_folder)
    passages = [set(lower_words(description)) - words_of(name.text), nearby_words(document.text, name)]
    is_enough = all(sum(map(topics.has_word, words)) >= _FEWEST_TOPIC_WORDS for words in passages)
    if not (is_enough and topics.has_word(name.text.lower())):
        return False
    described, nearby = topics.of_passages(passages)
    return bool(described @ nearby < _NO_TOPIC_FIT)
