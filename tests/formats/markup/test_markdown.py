import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.formats.markup import markdown
from sanaphor.markup import annotated_without_markup


def prose(text):
    (document,) = markdown.read(text)
    assert document.text == text
    seen = []
    annotated_without_markup(lambda plain: seen.append(plain.text) or plain, document)
    return seen[0].strip()


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("_Ada King_ and **Bo**'s ~~old~~ `git log`", "Ada King and Bo's old git log"),
        ('[Ada](https://example.org/A_(b) "Title").[^1] <https://example.org>', "Ada. https://example.org"),
        ("[Ada][1] and [Bo]\n\n[1]: https://example.org\n[bo]: /Bo", "Ada and Bo"),
        ("[![Build](a.png)](b) Ada ![A *photo*](c.png)", "Ada"),
        ("---\ntitle: Bo\n---\n# Ada #\n\nLi\n==\n\n***", "Ada \n\nLi"),
        ("Ada\r\n\r\n```py\r\nimport Bo\r\n```\r\n", "Ada"),
        ("> Ada *sang*\n> > and [left\n> > early](a)", "Ada sang\nand left\nearly"),
        ("- [x] Ada\n1. Bo", "- Ada\n1. Bo"),
        ("| *Ada* | *Bo* |\n|---|---|\n| Li | **Li** |", "| Ada | Bo |\n\n| Li | Li |"),
        ('<p align="center">Ada</p>\n\nAT&amp;T <b>won</b> 2 \\* 3<!-- x -->', "Ada\n\nAT&T won 2 * 3"),
        ("*Zo&euml;*&#32;O&#39;Neil `&euml;` &x;\n\n<p>Ren&eacute;</p>", "Zoë O'Neil &euml; &x;\n\nRené"),
        ("    Ada _sang_.", "Ada sang."),
        ("snake_case_name, 2 * 3 and [sic]", "snake_case_name, 2 * 3 and [sic]"),
        ("Ada[^a]\n\n[^a]: Bo", "Ada\n\n Bo"),
    ],
)
def test_the_text_is_kept_and_its_markup_is_marked(source, left):
    assert prose(source) == left


def test_a_wrapped_line_is_no_paragraph_and_a_turn_is():
    text = "# Ada\nShe met [Angela](https://example.org/people/17)\nMerkel.\n**Bo Li:** Yes.\nTom: No."
    (document,) = markdown.read(text)
    assert [text[begin:end].split()[-1] for begin, end in document.paragraphs] == [
        "Ada",
        "Merkel.",
        "Yes.",
        "No.",
    ]


@given(st.lists(st.sampled_from([*"*_~\\|#>-\n\r\t\0 ", "Ada", "\n\n", "&amp;", "`", "<b>"]), max_size=30))
def test_no_word_is_lost_outside_code_and_addresses(pieces):
    text = "".join(pieces).replace("```", "").replace("~~~", "")
    assert prose(text).count("Ada") == text.count("Ada")
