"""Each test runs against Oxigraph and against Virtuoso."""

import pickle
from dataclasses import replace

import pytest
from rdflib import Namespace, URIRef

from sanaphor.document import Gender
from sanaphor.knowledge.kb.remote.kb import RemoteKB
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.vocabulary import DBO, DBR, SANA, YAGO

EX = Namespace("http://example.org/")
ZOE = DBR["Zoë_Quillfeather"]


@pytest.fixture
def kb(address, starter_kb):
    return RemoteKB(address, starter_kb)


def entities_named(kb, name):
    return [candidate.entity for candidate in kb.candidates([name]).get(name, ())]


def test_labels_and_chains_of_redirects_lead_to_the_entity(kb):
    found = kb.candidates(["Zoë Quillfeather", "Zoe Quillfeather", "Zoë Federkiel"])
    assert {name: [(c.entity, c.exact) for c in found[name]] for name in found} == {
        "Zoë Quillfeather": [(ZOE, True)],
        "Zoe Quillfeather": [(ZOE, True)],
    }


def test_classes_and_categories_are_no_candidates(kb):
    assert entities_named(kb, "Brindle & Vosk") == [DBR["Brindle_&_Vosk"]]
    assert {DBO.Balloonist, EX.Engineer}.isdisjoint(
        entities_named(kb, "Balloonist") + entities_named(kb, "Engineer")
    )


def test_a_disease_of_wikidata_is_an_entity_and_a_family_name_is_none(kb):
    (disease,) = entities_named(kb, "Quill Fever")
    (class_,) = kb.entities([disease])[disease].types
    assert disease.endswith("Q900000006") and SANA.Disease in kb.ancestors([class_])[class_]


def test_a_namesake_with_no_article_comes_far_behind(kb):
    first, second = Pipeline(Settings(), kb).link("Piet Vandersloot").candidates
    assert first.entity == DBR.Piet_Vandersloot and first.probability > 5 * second.probability


def test_a_loop_of_redirects_is_ignored(kb):
    assert entities_named(kb, "Loopa") == [DBR.Loopa]


def test_a_disambiguation_page_gives_way_to_what_it_lists(kb):
    assert entities_named(kb, "O'Varnock") == [DBR["O'Varnock_(town)"], DBR["Tam_O'Varnock"]]


def test_the_local_kb_gives_the_counts_and_what_the_endpoint_lacks(kb, starter_kb):
    names = ["Jordan", "France", "Canadian"]
    assert {name: set(found) for name, found in kb.candidates(names).items()} == {
        name: set(found) for name, found in starter_kb.candidates(names).items()
    }
    known = starter_kb.entities([DBR.Canada, DBR.France])
    assert kb.entities(known) == known | {DBR.Canada: replace(known[DBR.Canada], types=(DBO.Country,))}


@pytest.mark.parametrize(
    ("name", "iri", "type_", "gender"),
    [
        ("Zoë Quillfeather", ZOE, DBO.Balloonist, Gender.FEMALE),
        ("Inga Ferrule", DBR.Inga_Ferrule, DBO.Politician, None),
        ("Wilma Détraz", DBR["Wilma_Détraz"], "http://www.wikidata.org/entity/Q5", Gender.FEMALE),
        ("Yara Ondine", DBR.Yara_Ondine, YAGO.wordnet_singer_110599806, Gender.FEMALE),
        ("Yves Ondine", DBR["Yves_Ondine_(poet)"], "http://schema.org/Person", Gender.MALE),
        ("Fay Brusk", DBR["Fay_Brusk,_Jr."], "http://rdf.freebase.com/ns/people.person", Gender.FEMALE),
        ("Orla Penhale", EX.e17, EX.Engineer, Gender.FEMALE),
        ("Orla P.", EX.e17, EX.Engineer, Gender.FEMALE),
    ],
)
def test_each_source_is_read_by_its_manifest_and_folds_into_one_iri(kb, name, iri, type_, gender):
    # The entity comes first: its facts must not depend on the names that were looked up before.
    entity = kb.entities([iri])[iri]
    assert (entity.types, entity.gender) == ((URIRef(type_),), gender)
    assert entities_named(kb, name) == [iri]


def test_local_types_stay_where_the_endpoints_reach_no_upper_class(kb, starter_kb):
    local = starter_kb.entities([DBR.Germany])[DBR.Germany].types
    assert set(kb.entities([DBR.Germany])[DBR.Germany].types) > set(local) != set()


def test_the_endpoints_classes_hang_under_the_local_ones_even_through_a_cycle(kb):
    above = kb.ancestors([DBO.Balloonist, EX.Engineer, URIRef("urn:x")])
    assert {DBO.Balloonist, DBO.Aeronaut, SANA.Person} <= above[DBO.Balloonist]
    assert SANA.Species not in above[DBO.Balloonist]
    assert {EX.Staff, SANA.Person} <= above[EX.Engineer]
    assert above[URIRef("urn:x")] == {URIRef("urn:x")}


def test_the_rules_of_users_get_any_predicate(kb):
    quads = kb.statements([str(ZOE)], [str(DBO.birthPlace), str(DBO.height)])
    assert sorted(quad.object.value for quad in quads) == ["1.7", str(DBR.Canada)]


def test_it_pickles_and_still_asks_the_endpoint(server, small_kb):
    copy = pickle.loads(pickle.dumps(RemoteKB(server.address, small_kb)))
    assert entities_named(copy, "Zoë Quillfeather") == [ZOE]
