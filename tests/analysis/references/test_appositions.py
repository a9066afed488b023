import pytest

from sanaphor.analysis.references.appositions import with_appositions
from tests.parsed import parsed


def names(document):
    return [(m.text, m.name and document.text[slice(*m.name)]) for m in document.mentions]


@pytest.mark.parametrize(
    "source",
    [
        "[The mayor], [Tom Blake|appos], spoke.",
        "[The mayor, [Tom Blake|appos]], spoke.",
        "[The mayor], [Tom Blake], spoke.",
    ],
)
def test_a_description_and_its_name_are_one_mention_however_the_model_drew_them(source):
    document = with_appositions(parsed(source))
    assert names(document) == [("The mayor, Tom Blake", "Tom Blake")]
    assert document.text[slice(*document.mentions[0].apposed)] == "The mayor"


def test_the_name_may_come_first():
    document = with_appositions(parsed("[Tom Hurst], [a plumber|appos], left."))
    assert names(document) == [("Tom Hurst, a plumber", "Tom Hurst")]


def test_an_office_in_capitals_is_a_description():
    document = with_appositions(parsed("[The Governor of [Ohio|place]], [Ann Roe], spoke."))
    assert names(document) == [("The Governor of Ohio, Ann Roe", "Ann Roe"), ("Ohio", "Ohio")]


@pytest.mark.parametrize(
    "source",
    [
        "We met [the mayor], [Ann Roe] and [Tom Blake].",
        "[Ann Roe], [Tom Blake|appos], and others came.",
        "After [the mayor], [Tom Blake] spoke.",
    ],
)
def test_lists_and_neighbours_are_no_appositions(source):
    assert with_appositions(parsed(source)) == parsed(source)


def test_either_part_as_an_antecedent_counts_for_the_whole():
    document = with_appositions(parsed("[The mayor], [Tom Blake|appos], left. [He|>The=0.5 >Tom=0.25] ran."))
    whole, pronoun = document.mentions
    assert pronoun.antecedents == ((whole.span, 0.75),)


def test_a_given_span_keeps_its_edges_and_gains_the_name():
    document = with_appositions(parsed("[The mayor, [Tom Blake|appos],|1] spoke."))
    assert names(document) == [("The mayor, Tom Blake,", "Tom Blake")]


@pytest.mark.parametrize(
    ("source", "description"),
    [
        ("[Ann Roe] ([Chief Executive|appos]) spoke.", "Chief Executive"),
        ("[The captain] ([Ann Roe|appos]) spoke.", "The captain"),
    ],
)
def test_either_part_may_stand_in_brackets(source, description):
    document = with_appositions(parsed(source))
    assert names(document) == [(document.text.removesuffix(" spoke."), "Ann Roe")]
    assert document.text[slice(*document.mentions[0].apposed)] == description


@pytest.mark.parametrize(
    ("source", "wholes"),
    [
        ("[Ann Roe], [chair|appos], [Bo Ray|appos], [clerk|appos].", ["Ann Roe, chair", "Bo Ray, clerk"]),
        (
            "[The chair], [Ann Roe|appos], [the clerk|appos], [Bo Ray|appos].",
            ["The chair, Ann Roe", "the clerk, Bo Ray"],
        ),
    ],
)
def test_in_a_list_of_names_and_offices_each_keeps_its_own(source, wholes):
    assert [mention.text for mention in with_appositions(parsed(source)).mentions] == wholes
