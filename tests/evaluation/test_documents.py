from dataclasses import replace

import pytest

from sanaphor import score_documents
from sanaphor.formats.conll import conll2012
from tests.samples import CONLL, mubarak


def parsed(text=CONLL):
    return list(conll2012.read(text))


def test_documents_are_paired_by_id_in_any_order():
    other = CONLL.replace("(story)", "(other)").replace("She\t(0)", "She\t(1)")
    assert score_documents(parsed(CONLL + other), parsed(other + CONLL)).conll == 100


def test_tokens_that_are_spelled_differently_still_align():
    assert score_documents(parsed(), parsed(CONLL.replace("met", "encountered"))).conll == 100


def test_without_tokens_offsets_are_compared():
    assert score_documents(parsed(), [replace(parsed()[0], tokens=())]).conll == 100


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (CONLL.replace("(story)", "(other)"), r"the response lacks the document '\(story\)"),
        (CONLL + CONLL.replace("(story)", "(other)"), r"the key lacks the document '\(other\)"),
        (CONLL + CONLL, "two documents called"),
        (CONLL.replace("story\t0\t2\tmet\t-\n", ""), r"9 tokens in the key and 8 .*token 3: 'met'"),
    ],
)
def test_a_mismatch_is_named(response, message):
    with pytest.raises(ValueError, match=message):
        score_documents(parsed(), parsed(response))


def test_different_texts_are_not_compared_by_offsets():
    with pytest.raises(ValueError, match="differ from character 0"):
        score_documents(parsed(), [mubarak()])
