import pytest

from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.references.epithets import with_epithets
from sanaphor.analysis.references.persons import with_persons
from tests.marking import texts
from tests.parsed import parsed


def clustered(source):
    return texts(with_clusters(with_epithets(with_persons(parsed(source)))))


def test_epithets_follow_the_one_who_was_named():
    source = "[Ann Roe] won. [The 34-year-old nurse] ran well. [The mother of two] smiled."
    assert clustered(source) == [["Ann Roe", "The 34-year-old nurse", "The mother of two"]]


@pytest.mark.parametrize(
    "source",
    [
        "[Ann Roe] arrested [a driver]. [The 34-year-old] was drunk.",
        "[Ann Roe] spoke. It rained. [The 34-year-old] left.",
        "[Peter Roe] spoke. [The mother of two] left.",
    ],
)
def test_an_epithet_that_may_mean_another_is_not_tied(source):
    assert clustered(source) == []


def test_a_likely_antecedent_comes_first():
    source = "[A girl] was found. It rained. [Eve Roe] spoke. [The 15-year-old|>A=0.8] is well."
    assert clustered(source) == [["A girl", "The 15-year-old"]]
