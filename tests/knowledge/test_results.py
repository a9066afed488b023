from dataclasses import replace

import pytest

from sanaphor.document import LinkSource
from sanaphor.knowledge.results import with_one_cluster_per_entity
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBR
from tests.marking import cluster_of, find, marked
from tests.parsed import parsed


@pytest.fixture(scope="module")
def annotate(starter_kb):
    return lambda source: Pipeline(Settings(), starter_kb).annotate(marked(source))


def test_the_label_of_a_description_is_the_name_beside_it(annotate):
    document = annotate("[His wife, Sarah Jackson]1, said that [she]1 would stay.")
    assert cluster_of(document, "she").label == "Sarah Jackson"


@pytest.mark.parametrize(
    ("phrase", "name"), [("President Barack Obama", "Barack Obama"), ("Dr. Dre", "Dr. Dre")]
)
def test_a_title_is_a_part_of_the_linked_name_only_where_the_kb_says_so(annotate, phrase, name):
    document = annotate(f"[{phrase}]1 said that [he]1 would stay.")
    assert document.text[slice(*find(document, phrase).name)] == name


def test_of_two_clusters_with_one_entity_the_likelier_keeps_the_link():
    chances = {"Mrs Tan": 0.6, "Mr Tan": 0.9}
    document = parsed("[Mrs Tan] met [Mr Tan].").map_mentions(
        lambda m: replace(m, own_link=DBR.Tan, link_source=LinkSource.LINKER, own_confidence=chances[m.text])
    )
    assert [m.own_link for m in with_one_cluster_per_entity(document).mentions] == [None, DBR.Tan]
