import textwrap

import pytest

from sanaphor.analysis.paragraphs import find_paragraphs

PROSE = (
    "Ada King wrote to Charles Babbage in London about the Analytical Engine, and Babbage wrote back. " * 3
)


def paragraphs(text):
    return [" ".join(text[begin:end].split()) for begin, end in find_paragraphs(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [40, 72, 100])
def test_hard_wraps_end_no_paragraph_but_headings_and_blank_lines_do(width, line_end):
    wrapped = textwrap.fill(PROSE, width)
    text = f"Early life\n{wrapped}\n\n{wrapped}\n".replace("\n", line_end)
    assert paragraphs(text) == ["Early life", PROSE.strip(), PROSE.strip()]


def test_long_lines_are_paragraphs():
    assert paragraphs(f"{PROSE}\nLater life\n{PROSE}") == [PROSE.strip(), "Later life", PROSE.strip()]


def test_list_items_are_paragraphs():
    assert paragraphs("- Ada King\n- Charles Babbage") == ["- Ada King", "- Charles Babbage"]


@pytest.mark.parametrize("text", ["Angela\nOkoro spoke first.", "It was signed by\nThe Board."])
def test_a_break_inside_a_name_or_after_a_small_word_ends_no_paragraph(text):
    assert paragraphs(text) == [text.replace("\n", " ")]
