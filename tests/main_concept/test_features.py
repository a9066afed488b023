from dataclasses import replace

import pytest

from sanaphor.document import Document
from sanaphor.main_concept.classifier import METHOD_OF
from sanaphor.main_concept.features import features
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.resources import QUERIES

TEXT = """Wend Valley College, also known as Wend Tech, is a college in Devon. It opened in 1950.
The college has a farm. Exeter is larger, and it has a university. The school is small, as is Wend Tech."""


@pytest.fixture(scope="module")
def article(starter_kb):
    return Pipeline(Settings(), starter_kb).prepare(Document(TEXT, title="Wend Valley College"))


def rows(article, method, mentions=None):
    mentions = mentions or [*article.mentions, *article.spare_mentions]
    found = features(article, article.main_concept, mentions, METHOD_OF[method])
    return {mention.text: row for mention, row in zip(mentions, found, strict=True)}


def test_every_family_gives_a_feature_and_the_published_classifier_sees_only_its_own(article):
    def families(method):
        return {name.partition(":")[0] for row in rows(article, method).values() for name in row}

    def files(*folders):
        return {path.stem for folder in folders for path in (QUERIES / "main_concept" / folder).glob("*.rq")}

    assert families("paper") == files("others", "pronouns") - {"entity-type"}
    assert files("added") <= families("default")


def test_strings_are_compared_by_whole_words(article):
    row = rows(article, "paper")["The college"]
    assert {
        "inferred-type: span equal",
        "title: head ends it",
        "title: span domain, case aside",
    } <= row.keys()
    assert not {"title: span domain", "title: span starts it", "title: span equal, case aside"} & row.keys()


def test_wordnet_puts_a_school_nearer_to_a_college_than_a_farm(article):
    found, name = rows(article, "paper"), "inferred-type: head WordNet similarity"
    assert found["The college"][name] == 1 > found["The school"][name] > found["a farm"][name]


def test_the_kb_types_are_compared_too(article):
    concept = replace(article.main_concept, professions=("school",))
    assert "entity-type: head equal" in rows(replace(article, main_concept=concept), "paper")["The school"]


def test_a_pronoun_knows_its_place_and_its_rivals(article):
    found = rows(article, "paper")
    assert "position: first word of the sentence" in found["It"]
    assert "distance: a name agrees before" not in found["It"]
    assert found["it"]["distance: a name agrees before"] == pytest.approx(1 / 5)


@pytest.mark.parametrize("method", ["paper", "default"])
def test_no_feature_tells_where_a_candidate_came_from(article, method):
    given = [replace(mention, given=True, given_cluster="1") for mention in article.mentions]
    assert rows(article, method, given) == rows(article, method, article.mentions)
