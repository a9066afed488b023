import pytest

from sanaphor import Cluster, Document, Mention
from sanaphor.knowledge.types.ranking import ranked_types
from sanaphor.vocabulary import YAGO

LAUREATE, PRESIDENT, WRITER = (
    YAGO.wikicat_Nobel_Peace_Prize_laureates,
    YAGO.wikicat_Presidents_of_the_United_States,
    YAGO.wordnet_writer_110794014,
)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Obama won the election after a long campaign, with most voters in the swing states.", PRESIDENT),
        ("Obama flew to Oslo to accept the prize from the Nobel committee.", LAUREATE),
        ("Obama finished the book, and its publisher printed the memoir to warm literary reviews.", WRITER),
    ],
)
def test_the_text_decides_which_type_comes_first(text, first):
    cluster = Cluster((Mention(0, 5, "Obama", name=(0, 5)),))
    assert ranked_types(Document(text), cluster, [LAUREATE, PRESIDENT, WRITER])[0] == first
