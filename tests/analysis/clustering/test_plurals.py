import pytest

from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.clustering.plurals import with_plural_members
from tests.parsed import parsed


def members(source):
    document = with_plural_members(with_clusters(parsed(source)))
    return {
        c.mentions[0].text: [document.text[slice(*span)] for span in c.members]
        for c in document.clusters
        if c.members
    }


@pytest.mark.parametrize("plural", ["They", "The couple", "Both"])
def test_a_plural_stands_for_two_people_who_were_named_apart(plural):
    assert members(f"[Anna|nsubj] met [Tom|obj]. [{plural}] married.") == {plural: ["Anna", "Tom"]}


@pytest.mark.parametrize(
    "source",
    [
        "[Anna] met [Tom] with [Eve]. [They] left.",
        "[Anna] met [Tom]. It rained. It snowed. [They] left.",
        "[Anna] met [Tom] and [the crew]. [They|>the=0.9] left.",
    ],
)
def test_no_members_are_guessed_where_the_text_leaves_doubt(source):
    assert members(source) == {}


def test_a_list_that_recurs_has_its_items_as_members():
    source = "[[Anna] and [Tom|conj]|list] met. [They] left."
    document = parsed(source)
    whole, anna, tom, they = document.mentions
    (plural, *_) = with_plural_members(document.grouped([[whole, they], [anna], [tom]])).clusters
    assert plural.members == (anna.span, tom.span)
