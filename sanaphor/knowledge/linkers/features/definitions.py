"""The default linker's features. To add one, add it to `FEATURES` and run `python -m training.linker`."""

from collections.abc import Callable, Container
from math import inf, log, log1p, sqrt
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.knowledge.linkers.features.context import CandidateContext
from sanaphor.knowledge.spellings import words_of
from sanaphor.knowledge.types.classes import Fit


class Feature(NamedTuple):
    name: str
    """The key of its weight in a model's `weights.json`."""
    value: Callable[[CandidateContext], float]
    sentence: str
    """What an explanation says, or "" for a mere offset. Features that share a sentence are shown as one."""
    sentence_against: str = ""
    """What it says instead where the feature counts against the candidate."""
    most_weight: float = inf
    """Training gives it no more than this. Wikipedia's own links would teach that a guess does no harm."""


def _initials(candidate: CandidateContext) -> str:
    return "".join(filter(str.isupper, candidate.title))


def _leaves_out(entities: Container[URIRef] | None, candidate: CandidateContext) -> bool:
    return entities is not None and candidate.iri not in entities


def _is_prominent_title(candidate: CandidateContext) -> bool:
    return candidate.entity.is_prominent and candidate.entity.label == candidate.name.text


def _share_of_fitting(candidate: CandidateContext) -> float:
    return candidate.share / candidate.use.fitting_share if candidate.type_fit is Fit.MATCH else 0.0


def _is_role_unmet(candidate: CandidateContext) -> bool:
    return candidate.use.said.has_occupation and not candidate.is_described


_FAME = "Wikipedia links to this entity from several pages.", "Wikipedia rarely links to this entity."
_PROMINENT = "It is among Wikipedia's vital articles.", ""
_COMMON_NAME = "Few other people have this name.", "Many people have this name."
_ROLE = (
    "What the text says it is fits what the KB says.",
    "The KB knows it for something else than the text says.",
)
_SURNAME = (
    "The text supports this bearer of the surname.",
    "The text gives a surname alone, which others have too.",
)
_NOTABLE = "The text speaks of someone well known.", "The text speaks of someone who is not well known."
_TOPIC = "Its topic fits the text.", "The text gives little support to its topic."

# fmt: off
FEATURES = (
    Feature("bias", lambda c: 1.0, ""),
    # Link counts
    Feature("log_share", lambda c: log(c.share) / 2, "Links with this name also lead to other entities."),
    Feature("share", lambda c: c.share, "This name is used for it."),
    Feature("links", lambda c: log1p(c.links) / 2, *_FAME),
    Feature("alias_links", lambda c: 0.0 if c.is_exact else log1p(c.links) / 2,
            "Wikipedia links to it by this name, although that is not its label."),
    Feature("fame", lambda c: c.fame, *_FAME),
    Feature("prominent", lambda c: c.entity.is_prominent, *_PROMINENT),
    Feature("prominent_title", _is_prominent_title, *_PROMINENT),
    Feature("prominent_and_new", lambda c: c.entity.is_prominent / (1 + c.fame), *_PROMINENT),
    Feature("no_links", lambda c: c.text.has_link_counts and not c.links, "No link to it has this name."),
    Feature("kb_has_no_counts", lambda c: not c.text.has_link_counts, "The KB has no link counts."),
    Feature("most_linked", lambda c: c.share == c.use.best_share, "It is the name's most linked meaning."),
    Feature("senses", lambda c: log(len(c.name.counts)), "The name has other meanings."),
    Feature("frequent_word", lambda c: c.use.is_frequent_word, "The name is a frequent word."),
    Feature("frequent_title", lambda c: c.use.is_frequent_word and _is_prominent_title(c), *_PROMINENT),
    Feature("company_title", lambda c: c.is_company_by_title, *_PROMINENT),
    Feature("frequent_company_title", lambda c: c.use.is_frequent_word and c.is_company_by_title,
            *_PROMINENT),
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
    Feature("numbered", lambda c: c.use.is_numbered and c.iri not in c.name.of_whole_phrase,
            "A number makes it the name of something else.", most_weight=-5),
    Feature("label_in_text", lambda c: c.rest_in_text, "Other words of its label are in the text."),
    Feature("label_not_in_text", lambda c: bool(c.rest_of_label) and c.rest_in_text < 1,
            "Some words of its label are not in the text."),
    Feature("other_region", lambda c: c.use.has_region and not c.rest_in_text and ", " in c.entity.label,
            "The text puts the place in another region."),
    # Type and gender
    Feature("type_fits", lambda c: c.type_fit is Fit.MATCH, "Its type fits the mention."),
    Feature("share_of_fitting", _share_of_fitting, "Its type fits the mention."),
    Feature("prominent_and_fitting", lambda c: c.entity.is_prominent and c.type_fit is Fit.MATCH,
            *_PROMINENT),
    Feature("log_share_of_fitting", lambda c: log(_share_of_fitting(c) or c.share) / 2,
            "Links with this name also lead to other entities."),
    Feature("another_fits", lambda c: c.type_fit is not Fit.MATCH and c.use.fitting_share > 0,
            "Another candidate's type fits the mention better."),
    Feature("type_clashes", lambda c: c.type_fit is Fit.CLASH, "Its type clashes with the mention."),
    Feature("no_type", lambda c: not c.entity.types, "The KB gives it no type."),
    Feature("common_noun", lambda c: c.entity.is_common_noun, "It is a common noun, and not a name."),
    Feature("concept_for_person", lambda c: c.cluster.category == "person" and c.is_concept,
            "Its type clashes with the mention.", most_weight=-2),
    Feature("gender_fits", lambda c: c.cluster.gender is not None and c.entity.gender is c.cluster.gender,
            "Its gender fits the pronouns."),
    Feature("gender_clashes",
            lambda c: c.cluster.gender is not None and c.entity.gender not in (None, c.cluster.gender),
            "Its gender clashes with the pronouns."),
    Feature("described", lambda c: c.is_described, *_ROLE),
    # Other names
    Feature("other_name_in_cluster", lambda c: c.cluster.names.share_under_other_names(c.name, c.iri),
            "Another name in the cluster leads to it."),
    Feature("other_name_in_text", lambda c: c.other_names,
            "Another name in the text leads to it."),
    Feature("longer_name_differs", lambda c: _leaves_out(c.use.of_longer_names, c),
            "A longer name in the cluster does not lead to it."),
    # Someone else of the same name
    Feature("common_first_name", lambda c: log1p(c.use.first_name_bearers) / 3, *_COMMON_NAME),
    Feature("rare_first_name", lambda c: bool(c.name.person) / sqrt(1 + c.use.first_name_bearers),
            *_COMMON_NAME),
    Feature("common_surname", lambda c: (" " not in c.name.text) * log1p(c.use.surname_bearers) / 3,
            *_COMMON_NAME),
    Feature("common_name", lambda c: c.use.commonness, *_COMMON_NAME),
    Feature("common_name_unsupported", lambda c: c.use.commonness * c.lack_of_support, *_COMMON_NAME),
    Feature("common_name_of_famous", lambda c: c.use.commonness * c.entity.is_prominent * c.fame,
            *_COMMON_NAME),
    Feature("bare_surname", lambda c: c.is_bare_surname, *_SURNAME),
    Feature("titled_surname", lambda c: c.is_bare_surname and c.use.is_titled_surname, *_SURNAME),
    Feature("unsupported_surname", lambda c: c.is_bare_surname and c.lack_of_support, *_SURNAME),
    Feature("unsupported_titled_surname",
            lambda c: c.is_bare_surname and c.use.is_titled_surname and c.lack_of_support, *_SURNAME),
    Feature("titled_surname_in_talk",
            lambda c: c.is_bare_surname and c.use.is_titled_surname and c.text.is_talk_or_letter,
            *_SURNAME, most_weight=-1.5),
    Feature("unknown_people", lambda c: c.use.unknown_people, "The KB lacks other people of this text."),
    Feature("age", lambda c: c.use.has_age, "The text gives the person's age."),
    Feature("local_title", lambda c: c.use.has_local_title,
            "The person has the title of a local office.", most_weight=-4),
    Feature("notable_context", lambda c: c.use.notability, *_NOTABLE),
    Feature("notable_bare_surname", lambda c: c.is_bare_surname * c.use.notability, *_NOTABLE),
    Feature("notable_common_name", lambda c: c.use.commonness * c.use.notability, *_NOTABLE),
    Feature("notable_role", lambda c: c.use.notability_of_roles,
            "Well-known people have this role.", "Few well-known people have this role."),
    Feature("role_unmet", _is_role_unmet, *_ROLE),
    Feature("role_topic", lambda c: c.topic.roles, *_ROLE),
    Feature("unsettled_first_name", lambda c: c.use.is_first_name and not c.is_settled_person,
            "The text does not say whose first name this is.", most_weight=-4),
    Feature("unsettled_noun", lambda c: c.use.is_definite_noun and not c.is_settled_noun,
            "The text does not say which one it means.", most_weight=-8),
    Feature("noun_phrase",
            lambda c: c.use.is_noun_phrase and c.entity.label == c.name.text and not c.entity.is_prominent,
            "The name is a common noun with capitals.", most_weight=-4),
    Feature("eponym", lambda c: c.use.is_eponym, "Something else is named after it.", most_weight=-5),
    # Topic
    Feature("topic_known", lambda c: c.topic.is_known, ""),
    Feature("short_text", lambda c: c.text.shortness, ""),
    Feature("prominent_in_short_text", lambda c: c.text.shortness * c.entity.is_prominent, *_PROMINENT),
    Feature("fame_with_topic", lambda c: c.topic.is_known * c.fame, *_FAME),
    Feature("topic_fits", lambda c: min(c.topic.total, 0.5), *_TOPIC),
    Feature("topic_fits_nearby_words", lambda c: c.topic.nearby_words, *_TOPIC),
    Feature("topic_fits_whole_text", lambda c: c.topic.whole_text, *_TOPIC),
    Feature("topic_fits_other_names", lambda c: c.topic.other_names, *_TOPIC),
    Feature("topic_fits_encoder", lambda c: c.topic.encoder, *_TOPIC),
    Feature("topic_behind_best", lambda c: c.topic.is_known * c.topic.behind_best, *_TOPIC),
)
# fmt: on
COLUMN_OF = {feature.name: column for column, feature in enumerate(FEATURES)}
