import pytest

from sanaphor import Document
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.roles import with_roles
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBO, DBR
from tests.marking import cluster_of, marked, texts


@pytest.fixture(scope="module")
def annotate(starter_kb):
    pipeline, lookup = Pipeline(Settings(), starter_kb), Lookup(starter_kb)
    return lambda document: with_roles(pipeline.annotate(document), lookup)


def roles(document):
    return [(m.text, m.entity) for m in document.mentions if m.types == (DBO.TopicalConcept,) and m.entity]


def test_an_occupation_is_linked_to_its_concept(annotate):
    document = annotate(Document("Ada Quux is a lawyer and poet. She worked as a civil engineer."))
    assert roles(document) == [
        ("lawyer", DBR.Lawyer),
        ("poet", DBR.Poet),
        ("civil engineer", DBR.Civil_engineer),
    ]


def test_a_role_is_no_identity_and_joins_nobody(annotate):
    document = annotate(Document("Hosni Mubarak was a politician. Ada Quux is a politician. She left."))
    assert roles(document) == [("politician", DBR.Politician)] * 2
    assert texts(document) == [["Ada Quux", "She"]]
    assert [cluster_of(document, name).entity for name in ("Hosni Mubarak", "She")] == [
        DBR.Hosni_Mubarak,
        None,
    ]


@pytest.mark.parametrize(
    "text", ["Ada Quux is a woman and a mother.", "Then the lawyer left.", "It is a river."]
)
def test_other_nouns_are_no_roles(annotate, text):
    assert roles(annotate(Document(text))) == []


def test_given_mentions_get_no_roles_beside_them(annotate):
    assert roles(annotate(marked("[Ada Quux]1 is a poet."))) == []
