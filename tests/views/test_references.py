import pytest

from sanaphor.document import Document, Mention
from sanaphor.views.references import mention_at

TEXT = "The mayor, Tom Blake, left. Tom Blake wrote."
WHOLE = Mention(0, 20, TEXT[:20], name=(11, 20))
ALONE = Mention(28, 37, TEXT[28:37], name=(28, 37))


@pytest.mark.parametrize("reference", ["Tom Blake", "11:20", (11, 20)])
def test_a_name_stands_for_the_mention_around_it(reference):
    assert mention_at(Document(TEXT).grouped([[WHOLE]]), reference) == WHOLE


def test_a_mention_with_the_very_words_comes_first():
    assert mention_at(Document(TEXT).grouped([[WHOLE, ALONE]]), "Tom Blake") == ALONE


def test_other_words_of_a_mention_name_nothing():
    with pytest.raises(LookupError, match="the nearest are “The mayor, Tom Blake”"):
        mention_at(Document(TEXT).grouped([[WHOLE]]), "Blake")
