import pytest

from sanaphor import Document
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBR


@pytest.fixture(scope="module")
def links(starter_kb):
    pipeline = Pipeline(Settings(), starter_kb)

    def links(text):
        return {text[slice(*m.name)]: m.entity for m in pipeline.annotate(Document(text)).mentions if m.name}

    return links


def test_a_known_name_is_whole_and_its_parts_are_no_mentions(links):
    assert links("He joined the United States Navy, then the Bank of England.") == {
        "United States Navy": DBR.United_States_Navy,
        "Bank of England": DBR.Bank_of_England,
    }


def test_a_town_takes_its_region_into_its_name(links):
    assert links("She was born in Madison, Wisconsin.") == {
        "Madison, Wisconsin": DBR["Madison,_Wisconsin"],
        "Wisconsin": DBR.Wisconsin,
    }


def test_a_people_is_not_linked_to_its_country(links):
    assert links("The Canadians asked Peru for help.").get("Canadians") != DBR.Canada


def test_a_name_that_only_the_kb_finds_still_gets_a_category(starter_kb):
    text = "Councillor David Cameron, who represents Eastfield ward on the council, spoke. Mr Cameron left."
    document = Pipeline(Settings(), starter_kb).annotate(Document(text))
    assert all(mention.category for mention in document.mentions)
    assert document.clusters[0].label == "David Cameron"
