import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.document import Gender
from sanaphor.names.person import may_be_same_person, parse_name


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Party Chair Hélène Dubois", "helene dubois"),
        ("Ada King", "ada king"),
        ("Mr King", "king"),
        ("Martin Luther King, Jr.", "martin luther king"),
        ("LINDQVIST, Robert J.", "robert j lindqvist"),
        ("Orla Penhale MP", "orla penhale"),
        ("Ursula von der Leyen", "ursula leyen"),
        ("Prime Minister", ""),
        ("Chief Justice", ""),
        ("Chief Executive", ""),
        ("Governor of Ohio", ""),
    ],
)
def test_titles_and_honours_are_no_part_of_a_name(name, words):
    assert " ".join(parse_name(name).words) == words


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("R. Lindqvist", "Robert Lindqvist"),
        ("Peggy", "Margaret Oyelaran"),
        ("Dan Oyelaran", "Daniel Oyelaran"),
        ("Ms Oyelaran", "Margaret Oyelaran"),
        ("Kristin Wilkes", "Kristen Wilkes"),
        ("Zoë Park", "PARK, Zoe"),
        ("Ana Ruiz", "Ana Ruiz Peña"),
        ("Ana R.", "Ana Ruiz"),
        ("De la Mora", "Ana de la Mora"),
        ("Al-Mansouri", "Ahmed bin Khalid Al-Mansouri"),
    ],
)
def test_forms_of_one_name_match(a, b):
    assert may_be_same_person(parse_name(a), parse_name(b))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Mr Oyelaran", "Mrs Oyelaran"),
        ("Mr Oyelaran", "Margaret Oyelaran"),
        ("Daniel Park", "Daniela Park"),
        ("Paul Park", "Pauline Park"),
        ("Mark Park", "Mary Park"),
        ("Jack Park", "Jackie Park"),
        ("Ivo Tull Sr.", "Ivo Tull Jr."),
        ("George W. Tull", "George H. Tull"),
        ("Ana Ruiz", "Ana Park"),
    ],
)
def test_relatives_and_namesakes_do_not_match(a, b):
    assert not may_be_same_person(parse_name(a), parse_name(b))


def test_a_title_states_a_gender_and_a_first_name_suggests_one():
    assert parse_name("Dame Alex Park").titled_gender is Gender.FEMALE
    assert parse_name("Amina Park").female_log_odds > 2 > -2 > parse_name("Giuseppe Park").female_log_odds
    assert parse_name("Dr Grace").female_log_odds == 0


@given(*[st.lists(st.sampled_from(["Mr", "Al", "King", "J.", "Jr", ",", "of", "Ann", "é", "'", "de"]))] * 2)
def test_matching_is_symmetric_for_any_words(one, other):
    a, b = parse_name(" ".join(one)), parse_name(" ".join(other))
    assert may_be_same_person(a, b) == may_be_same_person(b, a)
