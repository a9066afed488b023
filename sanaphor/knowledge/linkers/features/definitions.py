"""The default linker's features. To add one, add it to `FEATURES` and run `python -m training.linker`."""

from collections.abc import Callable, Container
from math import log, log1p
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.knowledge.linkers.features.context import CandidateContext
from sanaphor.knowledge.spellings import words_of
from sanaphor.knowledge.types.classes import Fit, ancestors


class Feature(NamedTuple):
    name: str
    """The key of its weight in a model's `weights.json`."""
    value: Callable[[CandidateContext], float]
    sentence: str
    """What an explanation says, or "" for a mere offset. Features that share a sentence are shown as one."""
    sentence_against: str = ""
    """What it says instead where the feature counts against the candidate."""


def _initials(candidate: CandidateContext) -> str:
    return "".join(filter(str.isupper, candidate.title))


def _leaves_out(entities: Container[URIRef] | None, candidate: CandidateContext) -> bool:
    return entities is not None and candidate.iri not in entities


def _is_described(candidate: CandidateContext) -> bool:
    described, facts = candidate.cluster.described_types, candidate.text.document.facts
    return bool(described) and not described.isdisjoint(ancestors(facts, candidate.entity.types))


_FAME = "Wikipedia links to this entity from several pages.", "Wikipedia rarely links to this entity."
_TOPIC = "Its topic fits the text.", "The text gives little support to its topic."

# fmt: off
FEATURES = (
    Feature("bias", lambda c: 1.0, ""),
    # Link counts
    Feature("log_share", lambda c: log(c.share) / 2, "Links with this name also lead to other entities."),
    Feature("share", lambda c: c.share, "This name is used for it."),
    Feature("links", lambda c: log1p(c.links) / 2, "Wikipedia links to it by this name."),
    Feature("alias_links", lambda c: 0.0 if c.is_exact else log1p(c.links) / 2,
            "Wikipedia links to it by this name, although that is not its label."),
    Feature("fame", lambda c: c.fame, *_FAME),
    Feature("no_links", lambda c: c.text.has_link_counts and not c.links, "No link to it has this name."),
    Feature("kb_has_no_counts", lambda c: not c.text.has_link_counts, "The KB has no link counts."),
    Feature("most_linked", lambda c: c.share == c.use.best_share, "It is the name's most linked meaning."),
    Feature("senses", lambda c: log(len(c.name.counts)), "The name has other meanings."),
    Feature("frequent_word", lambda c: c.use.is_frequent_word, "The name is a frequent word."),
    # Spelling
    Feature("exact_label", lambda c: c.is_exact, "The name is its label, or that of a redirect to it."),
    # Such a title is most often a disambiguation page, or a redirect that the KB lacks.
    Feature("label_leads_elsewhere", lambda c: c.share < 0.25 and c.entity.label == c.name.text,
            "The name is its label, but most links with that name lead elsewhere."),
    Feature("unqualified_label", lambda c: c.title.removeprefix("The ") == c.name.text.removeprefix("The "),
            "The name is its label, leaving aside any qualifier."),
    Feature("in_label", lambda c: words_of(c.name.text) < words_of(c.title), "Its label contains the name."),
    Feature("ends_label", lambda c: c.title.endswith(f" {c.name.text}"), "Its label ends with the name."),
    Feature("initials", lambda c: c.name.text.isupper() and c.name.text.replace(".", "") == _initials(c),
            "The name is its initials."),
    Feature("demonym", lambda c: c.is_demonym, "The name looks like that of a people."),
    Feature("its_people",
            lambda c: c.is_demonym and c.use.may_be_people and c.use.type_fit(c.iri, "place") is Fit.MATCH,
            "The name is that of its people, and not of the place."),
    Feature("respelled", lambda c: c.name.is_respelled, "The KB spells the name differently."),
    Feature("shortened", lambda c: c.name.is_shortened, "The KB knows only a part of the name."),
    Feature("whole_phrase", lambda c: c.iri in c.name.of_whole_phrase, "The whole phrase is a name of it."),
    Feature("whole_phrase_of_another", lambda c: _leaves_out(c.name.of_whole_phrase or None, c),
            "The whole phrase is a name of another entity."),
    Feature("label_in_text", lambda c: c.rest_in_text, "Other words of its label are in the text."),
    Feature("label_not_in_text", lambda c: bool(c.rest_of_label) and c.rest_in_text < 1,
            "Some words of its label are not in the text."),
    Feature("other_region", lambda c: c.use.has_region and not c.rest_in_text and ", " in c.entity.label,
            "The text puts the place in another region."),
    # Type and gender
    Feature("type_fits", lambda c: c.type_fit is Fit.MATCH, "Its type fits the mention."),
    Feature("type_clashes", lambda c: c.type_fit is Fit.CLASH, "Its type clashes with the mention."),
    Feature("no_type", lambda c: not c.entity.types, "The KB gives it no type."),
    Feature("common_noun", lambda c: c.entity.is_common_noun, "It is a common noun, and not a name."),
    Feature("gender_fits", lambda c: c.cluster.gender is not None and c.entity.gender is c.cluster.gender,
            "Its gender fits the pronouns."),
    Feature("gender_clashes",
            lambda c: c.cluster.gender is not None and c.entity.gender not in (None, c.cluster.gender),
            "Its gender clashes with the pronouns."),
    Feature("described", _is_described, "A description in the cluster fits its type."),
    # Other names
    Feature("other_name_in_cluster", lambda c: c.cluster.names.share_under_other_names(c.name, c.iri),
            "Another name in the cluster leads to it."),
    Feature("other_name_in_text", lambda c: c.text.names.share_under_other_names(c.name, c.iri),
            "Another name in the text leads to it."),
    Feature("longer_name_differs", lambda c: _leaves_out(c.use.of_longer_names, c),
            "A longer name in the cluster does not lead to it."),
    Feature("full_name_differs", lambda c: _leaves_out(c.use.of_full_names, c),
            "A person's full name in the text does not lead to it."),
    Feature("users_entity", lambda c: c.iri in c.use.users_entities, "Your own KB gives it this name."),
    Feature("users_other_entity", lambda c: _leaves_out(c.use.users_entities or None, c),
            "Your own KB gives this name to another entity."),
    # Topic
    Feature("topic_known", lambda c: c.topic.is_known, ""),
    Feature("fame_with_topic", lambda c: c.topic.is_known * c.fame, *_FAME),
    Feature("topic_fits", lambda c: min(c.topic.total, 0.5), *_TOPIC),
    Feature("topic_fits_nearby_words", lambda c: c.topic.nearby_words, *_TOPIC),
    Feature("topic_fits_whole_text", lambda c: c.topic.whole_text, *_TOPIC),
    Feature("topic_fits_other_names", lambda c: c.topic.other_names, *_TOPIC),
    Feature("topic_behind_best", lambda c: c.topic.is_known * c.topic.behind_best, *_TOPIC),
)
# fmt: on
COLUMN_OF = {feature.name: column for column, feature in enumerate(FEATURES)}
