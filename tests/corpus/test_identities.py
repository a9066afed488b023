import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sanaphor.corpus.calls import CorpusCalls
from sanaphor.corpus.identities import resolver
from sanaphor.store.store import Store
from sanaphor.vocabulary import DBR
from tests.corpus.texts import add, assert_in_step, graph, groups

QUAY = "The harbour wall at [Polvarth]8 needs repairs, and [Seaholm Marine]9 wants the fish quay."
BOWLS = "The retired postman won the county bowls trophy at [Lanreath]8 against [Derek Angove]9."
OWN = "urn:sanaphor:entity:"


def are_one(corpus, a, b):
    return (
        corpus.identities_in(a)[0, len_of_first(corpus, a)]
        == corpus.identities_in(b)[0, len_of_first(corpus, b)]
    )


def len_of_first(corpus, name):
    return corpus.store.get(name).mentions[0].end


@pytest.mark.parametrize(
    ("a", "b", "type", "in_one_affair", "in_two_affairs"),
    [
        ("Orla Penhale", "Orla Penhale", "person", True, True),
        ("Orla Penhale", "Cllr ORLA PENHALE", "person", True, True),
        ("Robert Lindqvist", "Bob Lindqvist", "person", True, None),
        ("Robert Lindqvist", "R. Lindqvist", "person", True, None),
        ("Bob Lindqvist", "R. Lindqvist", "person", True, None),
        ("Émile Trévanion", "Emile Trevanion", "person", True, True),
        ("Orla Penhale", "Ms Penhale", "person", True, False),
        ("Orla Penhale", "Orla", "person", True, False),
        ("Susan Nankivell", "Sue", "person", True, False),
        ("Gerry", "Gerald Nankivell", "person", True, False),
        ("John Smith", "John Smith", "person", True, False),
        ("Orla Penhale", "Tom Penhale", "person", False, False),
        ("Robert Lindqvist", "Mrs Lindqvist", "person", False, False),
        ("Piran Trewin Jr", "Piran Trewin Sr", "person", False, False),
        ("Tidewell Surveyors Ltd", "Tidewell Surveyors", "organisation", True, True),
        ("Tidewell Surveyors", "Tidewell", "organisation", True, None),
        ("Porthkerris Harbour Trust", "PHT", "organisation", True, False),
        ("Porthkerris Harbour Trust", "Porthkerris Sailing Club", "organisation", False, False),
        ("Porthkerris", "Porthkerris", "place", True, True),
        ("Porthkerris", "Porthkerris Sands", "place", False, False),
    ],
)
def test_which_names_are_one(a, b, type, in_one_affair, in_two_affairs):
    for other, expected in ((QUAY, in_one_affair), (BOWLS, in_two_affairs)):
        corpus = CorpusCalls(Store(ox.Store(), writable=True))
        add(corpus, "a", f"[{a}]1 spoke. {QUAY}", types={1: type})
        add(corpus, "b", f"[{b}]1 left. {other}", types={1: type})
        assert expected in (None, are_one(corpus, "a", "b")), other


@pytest.mark.parametrize(("short", "full"), [("Gerry", "Gerald"), ("Dan", "Daniel")])
def test_a_familiar_name_alone_does_not_keep_its_bearer_from_the_full_one(corpus, short, full):
    for name in (short, f"{short} Nankivell", f"{full} Nankivell", f"{full} P. Nankivell", "Mr Nankivell"):
        add(corpus, name, f"[{name}]1 spoke. {QUAY}", types={8: "place", 9: "organisation"})
    assert [each.document_count for each in corpus.entities("person")] == [5]


def test_a_label_wins_over_the_short_name_of_another(corpus):
    add(corpus, "a", "[Seaholm Marine]1 bid, and [Seaholm]1 won.", types={1: "organisation"})
    add(corpus, "b", "[Seaholm]1 is a town.", types={1: "place"})
    assert corpus.entity("Seaholm").type == "place"


def test_the_type_alone_does_not_part_a_rare_name(corpus):
    add(corpus, "a", "[Orla Penhale]1 spoke.")
    add(corpus, "b", "[Orla Penhale]1 is closed.", types={1: "place"})
    add(corpus, "c", "[Orla Penhale]1 left.")
    assert [(each.type, each.document_count) for each in corpus.entities()] == [("person", 3)]


def test_pronouns_part_a_rare_name_and_a_third_use_does_not_chain_them(corpus):
    add(corpus, "a", "[Kim Vorlund]1 spoke. [He]1 left.")
    add(corpus, "b", "[Kim Vorlund]1 spoke. [She]1 left.")
    add(corpus, "c", "[Kim Vorlund]1 spoke.")
    assert len(corpus.entities()) == 2 and not are_one(corpus, "a", "b")


def test_a_surname_that_fits_two_people_joins_neither_until_a_title_decides(corpus):
    add(corpus, "a", f"[Orla Penhale]1 and [Tom Penhale]2 spoke. {QUAY}")
    add(corpus, "b", f"[Penhale]1 left. {QUAY}")
    add(corpus, "c", f"[Mr Penhale]1 left. {QUAY}")
    assert {frozenset({"b:Penhale"}), frozenset({"a:Tom Penhale", "c:Mr Penhale"})} <= groups(corpus)
    assert {"Orla Penhale", "Tom Penhale"} <= {each.label for q in corpus.review() for each in q.identities}


def test_a_linked_cluster_has_its_entity_and_two_entities_stay_two(corpus):
    add(corpus, "a", f"[Piran Trewin]1 spoke. {QUAY}", links={1: DBR.A})
    add(corpus, "b", f"[Mr Trewin]1 spoke. {QUAY}")
    assert corpus.entity("Mr Trewin").iri == DBR.A
    add(corpus, "c", "[Piran Trewin]1 spoke.", links={1: DBR.B})
    assert [corpus.entity(iri).document_count for iri in ("dbr:A", "dbr:B")] == [2, 1]


def test_removing_a_document_removes_what_only_it_said(corpus):
    add(corpus, "a", f"[Orla Penhale]1 spoke. {QUAY}")
    before = graph(corpus.store)
    add(corpus, "b", f"[O. Penhale]1 met [Jago Rowe]2. {QUAY}", roles={1: ("harbour master",)})
    assert corpus.entity("Orla Penhale").roles == ("harbour master",)
    corpus.store.remove("b")
    assert graph(corpus.store) == before


def test_an_iri_lasts_as_documents_come_go_and_change(corpus):
    add(corpus, "a", f"[Mr Trewin]1 spoke. {QUAY}")
    add(corpus, "a", f"Today [Mr Trewin]1 spoke. {QUAY}")
    add(corpus, "b", f"[Piran Trewin]1 spoke. {QUAY}")
    corpus.store.remove("a")
    assert str(corpus.entity("Piran Trewin").iri) == OWN + "trewin"


def test_the_iri_of_an_identity_that_a_later_document_merges_leads_to_the_survivor(corpus):
    add(corpus, "a", f"[Mr Trewin]1 spoke. {QUAY}")
    add(corpus, "b", f"[Piran Trewin]1 left. {BOWLS}")
    iris = [corpus.identities_in(name)[0, len_of_first(corpus, name)].iri for name in "ab"]
    add(corpus, "c", f"[Piran Trewin]1 came. {QUAY}")
    assert iris[0] != iris[1] and corpus.entity(iris[0]) == corpus.entity(iris[1])


def test_a_crowded_name_still_finds_its_own_affair(corpus, monkeypatch):
    monkeypatch.setattr(resolver, "_LARGEST_REGION", 3)
    for number in range(12):
        add(corpus, f"d{number}", f"[John Smith]1 spoke. {(QUAY, BOWLS)[number % 2]}")
    assert [each.document_count for each in corpus.entities(search="smith")] == [6, 6]


NAMES = "Orla Penhale|Penhale|Tom Penhale|Mr Penhale|O. Penhale|John Smith|Smith|Tom|Tom Blake".split("|")
_sources = st.lists(
    st.builds("[{}]1 met [{}]2. {}".format, *map(st.sampled_from, (NAMES, NAMES, (QUAY, BOWLS)))), max_size=7
)


@settings(max_examples=20)
@given(_sources.flatmap(lambda sources: st.permutations(list(enumerate(sources)))))
def test_neither_the_order_nor_a_document_that_came_and_went_matters(shuffled):
    one, other = (CorpusCalls(Store(ox.Store(), writable=True)) for _ in range(2))
    add(other, "gone", f"[Tom Penhale]1 met [Smith]2. {QUAY} {BOWLS}")
    for corpus, documents in ((one, sorted(shuffled)), (other, shuffled)):
        for number, source in documents:
            add(corpus, f"d{number}", source)
    other.store.remove("gone")
    assert groups(one) == groups(other)
    assert_in_step(other)
