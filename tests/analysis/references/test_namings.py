from dataclasses import replace

import pytest

from sanaphor.analysis.references.namings import with_namings
from sanaphor.analysis.references.persons import with_persons
from tests.parsed import parsed


def tied(source):
    document = with_namings(with_persons(parsed(source)))
    return [(document.text[slice(*c.a)], document.text[slice(*c.b)]) for c in document.constraints]


@pytest.mark.parametrize(
    "verb", ["was later named as", "has been identified by the police as", "has since been named locally as"]
)
def test_a_person_gets_the_name_that_the_text_gives(verb):
    assert tied(f"[The driver|nsubj] {verb} [Liam Kitto].") == [("Liam Kitto", "The driver")]


@pytest.mark.parametrize(
    ("verb", "expected"), [("is", [("Ann Roe", "The treasurer")]), ("is not", []), ("may be", [])]
)
def test_a_description_that_is_said_to_be_someone_is_that_person(verb, expected):
    document = with_persons(parsed(f"[The treasurer|nsubj] {verb} [Ann Roe]."))
    subject, name = document.mentions
    tokens = [replace(t, head=name.head) if i == subject.head else t for i, t in enumerate(document.tokens)]
    constraints = with_namings(replace(document, tokens=tuple(tokens))).constraints
    assert [(document.text[slice(*c.a)], document.text[slice(*c.b)]) for c in constraints] == expected


@pytest.mark.parametrize("words", ["called", "who was named", "whose name is", "by the name of"])
def test_a_person_is_what_they_are_called(words):
    document = parsed(f"I met [a man {words} [Ted Rudge]].")
    man, name = document.mentions
    document = with_persons(document.grouped([[replace(man, head=3, name=None)], [name]]))
    assert [(c.a, c.b) for c in with_namings(document).constraints] == [(name.span, man.span)]


def test_a_possessor_gets_the_name_that_is_said_to_be_theirs():
    assert tied("[Her|nmod:poss] name is [Polly Finch].") == [("Polly Finch", "Her")]


def test_a_phone_call_gives_no_name():
    assert tied("[The man|nsubj] called [Ted Rudge].") == []


@pytest.mark.parametrize("words", ["named locally as", "who was identified only as"])
def test_the_name_may_be_given_between_commas(words):
    assert tied(f"Police praised [the boy], {words} [Kyle Denton].") == [("Kyle Denton", "the boy")]


@pytest.mark.parametrize(
    "source",
    [
        "[The driver|nsubj] was not named as [Liam Kitto].",
        "[The driver|nsubj] was wrongly identified as [Liam Kitto].",
        "[Ann Roe|nsubj] was named as [the chair].",
    ],
)
def test_a_denial_or_an_appointment_gives_no_name(source):
    assert tied(source) == []
