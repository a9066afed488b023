import pytest

from sanaphor.pipeline import Pipeline, Settings
from tests.marking import cluster_of, find, marked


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
