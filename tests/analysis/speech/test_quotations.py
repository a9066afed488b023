import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.analysis.speech.structure import with_speech
from sanaphor.document import Document, text_order


def quotations(text):
    return [said.text for said in with_speech(Document(text)).quotations]


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’", "«»", ("``", "''"), ('" ', ' "')])
def test_each_kind_of_mark_makes_a_quotation(marks):
    first, second = (f"{marks[0]}{words}{marks[1]}" for words in ("I don't know,", "No."))
    assert quotations(f"{first} said Ann. {second}") == [first, second]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'I need the girls' coats,' she said.", ["'I need the girls' coats,'"]),
        ("“He said, ‘I quit,’ and left.”", ["“He said, ‘I quit,’ and left.”", "‘I quit,’"]),
        ('"I was born here.\n\n"I will stay." Bo left.', ['"I was born here.\n\n"I will stay."']),
        ('"I was born here.\n\nBo left. "So was I."', ['"I was born here.', '"So was I."']),
        ('She called it "a waste of money" today.', ['"a waste of money"']),
        ("Ann wrote:\n\nI never wanted it.\n\nShe left.", ["I never wanted it."]),
        ("So he was like, look, I need it. We laughed.", ["look, I need it."]),
        ("— I am off, said Molly.\n— So am I.", ["— I am off,", "— So am I."]),
        ("Ann posted this:\n\n> I quit.\n\nNobody cared.", ["I quit."]),
    ],
)
def test_quotations_nest_run_over_paragraphs_and_may_lack_marks(text, expected):
    assert quotations(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        'The "new" plan was "green".',
        'Acme Ltd (the "Supplier") agrees. "Working Day" means Monday.',
        'She sang "I Will Survive" twice.',
        "It's the boys' room, in the style of the '90s, and 'tis small.",
        'The pipe is 6" wide and 20" long.',
        'Cc: "Blake, Tom" <tom@example.org>, "Lee, Ann" <ann@example.org>',
        "As he said, I was late.",
    ],
)
def test_scare_quotes_titles_terms_and_apostrophes_are_none(text):
    assert quotations(text) == []


PIECES = [
    '"',
    "“",
    "”",
    " '",
    "' ",
    "I go",
    ".",
    ",",
    " ",
    "\n",
    "\n\n",
    "\nAnn: ",
    "\nBo: ",
    "\n> ",
    " he said: ",
]
PIECES += [
    "\nDear Ann,\n",
    "\nThanks,\nBo\n",
    "\nFrom: Bo Lee\nTo: Ann\n",
    "\nQ. ",
    "\nA. ",
    "\nBY MR. HALE:\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_texts_speech_is_in_order_and_nested(text):
    speech = with_speech(Document(text)).speech
    assert list(speech) == sorted(speech, key=text_order)
    for index, a in enumerate(speech):
        assert 0 <= a.begin < a.end <= len(text)
        assert all(
            b.begin >= a.end or (b.end <= a.end and text_order(a) != text_order(b))
            for b in speech[index + 1 :]
        )
