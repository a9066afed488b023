import pickle

from pyoxigraph import Store
from rdflib import URIRef

from sanaphor.document import Candidate, Gender
from sanaphor.ingest.starter import open_starter, unpacked_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.vocabulary import DBO, DBR, PREFIXES, SANA


def test_a_redirect_leads_to_its_target(small_kb):
    assert small_kb.candidates(["Laiwu City"]) == {"Laiwu City": (Candidate(DBR.Laiwu, 0, exact=True),)}


def test_candidates_come_most_linked_first(small_kb):
    assert small_kb.candidates(["Jordan"])["Jordan"] == (
        Candidate(DBR.Jordan, 300, exact=True),
        Candidate(DBR.Michael_Jordan, 20),
    )


def test_an_alias_outlasts_the_senses_with_one_link_each():
    links = "".join(
        f'<urn:n:{i}> sana:name "Bo"@en ; sana:refersTo dbr:B{i} ; sana:count 1 .' for i in range(9)
    )
    store = Store()
    store.update(f'INSERT DATA {{ {links} dbr:Li_Bo learned:alias "Bo"@en }}', prefixes=PREFIXES)
    found = LocalKB(store).candidates(["Bo"])["Bo"]
    assert (len(found), found[-1]) == (9, Candidate(DBR.Li_Bo))


def test_a_disambiguation_page_is_no_candidate(small_kb):
    assert small_kb.candidates(["Mercury"]) == {}


def test_names_stay_text_in_the_query(small_kb):
    assert list(small_kb.candidates(['" } ?s ?p ?o # \\', "$VALUES", "York"])) == ["York"]


def test_a_loaded_source_overrides_what_was_learned(small_kb):
    entity = small_kb.entities([DBR.Janis_Joplin])[DBR.Janis_Joplin]
    assert (entity.types, entity.gender) == ((URIRef("http://example.org/RockSinger"),), Gender.FEMALE)


def test_an_unknown_class_is_its_own_ancestor(small_kb):
    ancestors = small_kb.ancestors([URIRef("urn:x"), DBO.City])
    assert ancestors[URIRef("urn:x")] == {URIRef("urn:x")}
    assert SANA.Place in ancestors[DBO.City]


def test_a_kb_in_memory_pickles_with_its_content(small_kb):
    (lookup := Lookup(small_kb)).candidates(["Jordan"])
    names = ["Jordan", "Phoenix", "Laiwu City"]
    assert pickle.loads(pickle.dumps(lookup)).candidates(names) == small_kb.candidates(names)


def test_a_kb_on_disk_pickles_as_its_folder(starter_kb):
    pickled = pickle.dumps(LocalKB(open_starter(), unpacked_starter()))
    assert len(pickled) < 1000
    assert pickle.loads(pickled).candidates(["Canada"]) == starter_kb.candidates(["Canada"])
