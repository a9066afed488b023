import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.analysis.words import find_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ada's cat didn’t go.", "Ada 's cat did n’t go ."),
        ("Dr. J. R. O'Brien left the U.S. in May.", "Dr. J. R. O'Brien left the U.S. in May ."),
        ("We took plan B. The rest failed.", "We took plan B . The rest failed ."),
        ("AT&T paid $1,200.50 (5%).", "AT&T paid $ 1,200.50 ( 5 % ) ."),
        ("a Paris-based co-founder", "a Paris - based co-founder"),
        (
            "See https://example.org/a?b=1, or a@example.org.",
            "See https://example.org/a?b=1 , or a@example.org .",
        ),
        ("Zoe\u0308 Ce\u0301sar", "Zoe\u0308 Ce\u0301sar"),
    ],
)
def test_words(text, words):
    assert [text[begin:end] for begin, end in find_words(text)] == words.split()


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\u200b\ufeff")))
def test_words_hold_every_visible_character_once(text):
    assert "".join(text[begin:end] for begin, end in find_words(text)) == "".join(text.split())
