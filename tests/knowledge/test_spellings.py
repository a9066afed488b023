import pytest

from sanaphor.knowledge.spellings import respellings, shortenings


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Microsoft Corp.", "Microsoft"),
        ("Nike, Inc", "Nike"),
        ("U.S. Coast Guard", "United States Coast Guard"),
        ("J.R.R. Tolkien", "J. R. R. Tolkien"),
        ("St Louis", "St. Louis"),
        ("Park Joo-Ho", "Park Joo-ho"),
        ("Mexican-American War", "Mexican–American War"),
        ("Zoë Ball", "Zoe Ball"),
        ("barack obama", "Barack Obama"),
    ],
)
def test_a_name_has_other_spellings(name, spelling):
    assert spelling in respellings(name)


def test_a_plain_word_has_no_other_spelling():
    assert respellings("Canada") == ()


def test_a_full_name_is_shortened_step_by_step_but_never_to_one_word():
    assert shortenings('Sir Ada "Addie" Mary King OBE') == ("Ada Mary King", "Ada King", "Mary King")
    assert shortenings("Ada King") == ()
