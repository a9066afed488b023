import pytest

from sanaphor.analysis.references.inverted_names import with_inverted_names
from tests.parsed import parsed


def names(source):
    return [mention.text for mention in with_inverted_names(parsed(source)).mentions]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Patient: [Alvarez], [Maria]\nShe fell.", ["Alvarez, Maria"]),
        ("[SMITH], [John] was born in 1901.", ["SMITH, John"]),
        ("Present: [James], [Owen]; [Okonjo], Beatrice", ["James, Owen", "Okonjo, Beatrice"]),
        ("Seen by: [Lee], [David]\n[Dr. Lee] wrote.", ["Lee, David", "Dr. Lee"]),
    ],
)
def test_a_name_with_its_surname_first_is_one_mention(source, expected):
    assert names(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "Present: [Anna], [David]",
        "Present: [Anna], [David]; absent: [Tom]",
        "Present: [Okonjo], [David] and [Priya]",
        "Thanks, [Maria]",
        "Place: [Melbourne|place], [Victoria|place]",
        "Patient: [Alvarez|1], [Maria|2]",
    ],
)
def test_lists_greetings_places_and_given_mentions_stay_as_they_are(source):
    assert names(source) == [mention.text for mention in parsed(source).mentions]
