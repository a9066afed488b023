import pytest

from sanaphor import Document
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBO, YAGO
from tests.marking import marked


@pytest.fixture(scope="module")
def annotate(starter_kb):
    return Pipeline(Settings(), starter_kb).annotate


def cluster_named(document, name):
    return next(c for c in document.clusters if any(m.name and name in m.text for m in c.mentions))


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Ada Quux is a lawyer and poet.", ["lawyer", "poet"]),
        ("Ada Quux worked as a civil engineer.", ["civil engineer"]),
        ("Ada Quux became treasurer of the club in May.", ["treasurer of the club"]),
        ("Ada Quux, the harbour master, closed the port.", ["harbour master"]),
        ("The council's chief executive, Ada Quux, resigned.", ["council's chief executive"]),
        ("They heard from Ada Quux, 51, a lorry driver from Hull.", ["lorry driver"]),
        ("Ada Quux, harbour master of Polwenna, closed the port.", ["harbour master of Polwenna"]),
        ("Cllr Ada Quux opened the fair.", ["councillor"]),
        ("Secretary of State Ada Quux flew home.", ["secretary of state"]),
        ("The prize went to the poet Ada Quux.", ["poet"]),
        ("Present: Ada Quux (Treasurer), Bo Zork (Payroll).", ["treasurer"]),
        ("Thanks for your help.\n\nAda Quux\nSales Manager, Zork Ltd\n", ["sales manager"]),
        ("Ada Quux, who is a podcaster, left early.", ["podcaster"]),
        ("Attending: the mayor, Ada Quux, the clerk, Bo Zork, the treasurer, Cy Ray.", ["mayor"]),
        ('Ada Quux (the "Buyer") agrees to pay.', ["buyer"]),
        ("Ada Quux is a woman and a mother.", []),
        ("Ada Quux is not a doctor.", []),
        ("Present:\nAda Quux\nDavid Cho\nPriya Raman\n", []),
        ("Mrs Ada Quux hired Bo Zork as a gardener.", []),
        ("Ada Quux met the lawyer.", []),
    ],
)
def test_the_roles_of_a_person(annotate, text, roles):
    assert list(cluster_named(annotate(Document(text)), "Quux").roles) == roles


def test_a_role_gives_a_type_and_no_link(annotate):
    document = annotate(Document("Ada Quux is a poet."))
    assert [(m.text, m.entity) for m in document.mentions] == [("Ada Quux", None)]
    assert document.mentions[0].types == (YAGO.wordnet_poet_110444194, DBO.Person)


@pytest.mark.parametrize("role", ["harbour master", "finance officer", "external auditor", "club secretary"])
def test_a_role_gives_no_type_where_the_first_sense_of_its_noun_may_be_wrong(annotate, role):
    ada = cluster_named(annotate(Document(f"Ada Quux is our {role}.")), "Quux")
    assert (ada.roles, ada.mentions[0].types) == ((role,), (DBO.Person,))


def test_a_description_in_the_cluster_is_a_role_of_its_own_mention(annotate):
    document = annotate(marked("[Ada Quux]1 spoke first. [The architect]1 was brief. [She]1 is a judge."))
    assert [m.roles for m in document.clusters[0].mentions] == [(), ("architect",), ("judge",)]


def test_an_organisation_has_roles_too(annotate):
    document = annotate(Document("Zorkware, a software company, hired ten people."))
    assert cluster_named(document, "Zorkware").roles == ("software company",)


def test_a_numbered_label_is_no_role(annotate):
    document = annotate(Document("Speaker 1: My name is Ada Quux.\nSpeaker 2: I know.\nSpeaker 1: I see."))
    assert cluster_named(document, "Quux").roles == ()
