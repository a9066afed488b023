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
