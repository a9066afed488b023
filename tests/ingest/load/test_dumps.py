import gzip

import pyoxigraph as ox
import pytest
from rdflib import URIRef

from sanaphor.document import Gender
from sanaphor.ingest.learn.layer import remove_layer
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.files import load, refresh, remove
from sanaphor.ingest.load.syntax import parsing
from sanaphor.store.loaded import loaded_files
from sanaphor.vocabulary import DBO, DBR, SANA, YAGO
from tests.ingest.load.dump_lines import (
    FB,
    OWN,
    WD,
    YAGO3,
    YAGO45,
    fact,
    freebase,
    label,
    link,
    redirect,
    same,
    typed,
)

ADA = str(DBR.Ada_Quill)
SOURCES = [
    label("Ada_Quill")
    + typed("Ada_Quill", DBO.Writer)
    + same("Ada_Quill", WD + "Q1")
    + fact("Ada_Quill", "party", "X"),
    redirect("A._Quill", "Quill,_Ada") + redirect("Quill,_Ada", "Ada_Quill"),
    YAGO3
    + """<A._Quill> rdf:type <wikicat_Tall_people> .
<A._Quill> <redirectedFrom> "Lady Quill"@eng .
<wikicat_Tall_people> rdfs:subClassOf <wordnet_giant_110128909> .
<wordnet_giant_110128909> rdfs:subClassOf <wordnet_person_100007846> .
""",
    freebase("m.01", "wikipedia.en_title", '"Quill$002C_Ada"')
    + freebase("m.01", "common.topic.alias", '"The Pen"@en')
    + freebase("m.01", "people.person.gender", f"<{FB}m.02zsn>")
    + freebase("m.01", "type.object.type", f"<{FB}common.topic>"),
    YAGO45 + 'yago:Ada_Q1 owl:sameAs wd:Q1 ; rdfs:label "Ada Q"@en .\n',
    OWN + f'<{WD}Q1> rdfs:label "Adah Quill"@mul ; <http://www.wikidata.org/prop/direct/P31> <{WD}Q5> .\n',
    link("Ada_Quill", "Quill") * 3 + link("A._Quill", "Quill") * 2 + link("Quill_(pen)", "Quill"),
]
LEARNED = f"""{OWN}
learned:type rdfs:subPropertyOf sana:type .
dbr:Ada_Quill rdfs:label "Ada Quill"@en ; learned:type dbo:City ; sana:linkCount 4 .
dbr:Bo rdfs:label "Bo"@en ; learned:type dbo:City ; sana:linkCount 1 .
dbr:A._Quill rdfs:label "A. Quill"@en ; sana:canonical dbr:Bo .
dbr:Bobo rdfs:label "Bobo"@en ; sana:canonical dbr:Bo .
<urn:sanaphor:name:wikipedia:0> sana:name "Quill"@en ; sana:refersTo dbr:Ada_Quill ; sana:count 4 .
"""


def content(loading):
    return {quad for quad in loading.store.database if not quad.predicate.value.endswith("#path")}


def test_one_entity_gets_one_iri_and_all_its_facts(loading):
    loading.load(*SOURCES)
    for name in ("Ada Quill", "A. Quill", "Quill, Ada", "Lady Quill", "The Pen", "Ada Q", "Adah Quill"):
        assert list(loading.linked(name)) == [ADA], name
    ada = loading.entity(DBR.Ada_Quill)
    assert set(ada.types) == {DBO.Writer, YAGO.wikicat_Tall_people, URIRef(WD + "Q5")}
    assert (ada.label, ada.gender, ada.link_count) == ("Ada Quill", Gender.FEMALE, 5)
    assert loading.linked("Quill") == {ADA: 5, str(DBR["Quill_(pen)"]): 1}
    assert loading.ask("dbr:Ada_Quill dbo:party dbr:X")
    # DBpedia's classes answer for YAGO's and Wikidata's.
    assert all(DBO.Person in above for above in loading.kb.ancestors(ada.types).values())
    assert [sense.type for sense in loading.kb.senses(["giant"])["giant"]] == [YAGO.wordnet_giant_110128909]


def test_the_order_of_loading_does_not_matter(new_loading):
    at_once, in_steps = new_loading(), new_loading()
    for loading in (at_once, in_steps):
        loading.store.database.load(LEARNED, ox.RdfFormat.TURTLE)
    at_once.load(*SOURCES)
    in_steps.load(*reversed(SOURCES[2:]))
    in_steps.load(*reversed(SOURCES[:2]))
    assert content(at_once) == content(in_steps)


def test_a_dump_overrides_what_was_learned_and_outlives_it(loading):
    loading.store.database.load(LEARNED, ox.RdfFormat.TURTLE)
    loading.load(*SOURCES[:2], SOURCES[-1], typed("Bo", "urn:x"))
    assert loading.entity(DBR.Ada_Quill).types == (DBO.Writer,)
    assert loading.entity(DBR.Bo).types == (DBO.City, URIRef("urn:x"))
    assert (list(loading.linked("A. Quill")), list(loading.linked("Bobo"))) == ([ADA], [str(DBR.Bo)])
    assert loading.linked("Quill")[ADA] == loading.entity(DBR.Ada_Quill).link_count == 5

    remove_layer(loading.store.database)
    refresh(loading.store)
    assert loading.linked("Ada Quill") == {ADA: 5}
    assert list(loading.linked("A. Quill")) == [ADA]
    assert not loading.ask("dbr:Bobo sana:canonical ?any")


def test_the_same_links_count_once(loading):
    links = (link("Ada_Quill", "Quill") * 3).encode()
    reports = loading.load(links, links, gzip.compress(links))
    assert [report.was_loaded for report in reports] == [False, True, False]
    assert (loading.linked("Quill"), loading.entity(DBR.Ada_Quill).link_count) == ({ADA: 3}, 3)


def test_a_killed_load_resumes(new_loading, monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK", 20_000)
    monkeypatch.setattr(writing, "LINES_AT_ONCE", 100)
    dump = (
        "".join(link("Ada_Quill", "Quill") + label(f"Town_{n}") for n in range(600)) + "bad\n" + label("Last")
    )
    whole, killed = new_loading(), new_loading()
    (expected,) = whole.load(dump)

    def kill_late(stage, done, total):
        if done > 0.8 * len(dump):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        killed.load(dump, progress=kill_late)
    assert [file.complete for file in loaded_files(killed.store.database)] == [False]
    (report,) = killed.load(dump)
    assert (report.resumed, report.kept, report.bad_places) == (True, expected.kept, expected.bad_places)
    assert killed.linked("Quill") == {ADA: 600}
    assert content(killed) == content(whole)


def test_a_dump_is_cut_unless_everything_is_asked_for(loading):
    dump = (
        label("Rome")
        + label("Rome", "Roma", "it")
        + fact("Rome", "wikiPageWikiLink", "Italy")
        + label("1990")
    )
    dump += label("Category:Rome", "Rome")
    (report,) = loading.load(dump)
    assert report.left_out == {"other languages": 1, str(DBO.wikiPageWikiLink): 1, "names that are dates": 1}
    assert not loading.ask('?any rdfs:label "Roma"@it')
    (report,) = loading.load(dump, everything=True)
    assert not report.left_out
    assert loading.ask('dbr:Rome rdfs:label "Roma"@it ; dbo:wikiPageWikiLink dbr:Italy')
    assert list(loading.linked("Rome")) == [str(DBR.Rome)]


def test_each_spelling_of_an_iri_is_one_entity_and_all_is_valid(loading):
    spellings = {"Al": ['Al_"Bo"_Li', "Al_%22Bo%22_Li"], "Most": ["99%", "99%25"], "AB": ["A_%26_B", "A_&_B"]}
    loading.load("".join(label(title, name) for name, titles in spellings.items() for title in titles))
    assert {name: list(loading.linked(name)) for name in spellings} == {
        name: [str(DBR[titles[1]])] for name, titles in spellings.items()
    }
    assert list(ox.parse(loading.store.database.dump(format=ox.RdfFormat.N_QUADS), ox.RdfFormat.N_QUADS))


def test_loops_and_cycles_end(loading):
    redirects = [
        ("A1", "B1"),
        ("B1", "C1"),
        ("C1", "A1"),
        ("D1", "A1"),
        ("E1", "E1"),
        ("F1", "G1"),
        ("G1", "F1"),
    ]
    cycle = YAGO3 + "<wikicat_A> rdfs:subClassOf <wikicat_B> .\n<wikicat_B> rdfs:subClassOf <wikicat_A> .\n"
    loading.load("".join(redirect(*pair) for pair in redirects), cycle)
    assert not loading.ask("?page sana:canonical ?target")
    assert loading.kb.ancestors([YAGO.wikicat_A])[YAGO.wikicat_A] == {YAGO.wikicat_A, YAGO.wikicat_B}


def test_a_disambiguation_page_offers_its_meanings(loading):
    loading.load(
        label("Mercury") + fact("Mercury", "wikiPageDisambiguates", "Hermes") + label("Mercury_(planet)")
    )
    assert set(loading.linked("Mercury")) == {str(DBR.Hermes), str(DBR["Mercury_(planet)"])}


def test_a_profession_is_a_type(loading):
    singer = YAGO.wordnet_singer_110599806
    wordnet = f'{OWN}<{singer}> sana:usualSenseOf "singer"@en ; rdfs:subClassOf sana:Person .'
    loading.store.database.load(wordnet, ox.RdfFormat.TURTLE)
    loading.load(
        freebase("m.01", "people.person.profession", f"<{FB}m.02>")
        + freebase("m.02", "type.object.name", '"Singer"@en')
    )
    assert loading.entity(URIRef(FB + "m.01")).types == (singer,)


def test_a_bad_file_leaves_the_dumps_before_it_usable(loading):
    with pytest.raises(ValueError, match=r"1\.ttl is damaged or cut short"):
        loading.load(SOURCES[1], gzip.compress(label("Lost").encode())[:-9])
    assert (list(loading.linked("A. Quill")), loading.linked("Lost")) == ([ADA], {})
    assert [file.complete for file in loaded_files(loading.store.database)] == [True]
    with pytest.raises(ValueError, match="is a dump"):
        remove(loading.store, "0.ttl")


def test_every_sample_of_the_published_dumps_loads(loading, data):
    # The one large file is more of the same.
    files = [path for path in sorted((data / "dumps").glob("*/*")) if "lang_cs" not in path.name]
    reports = load(loading.store, [*files, data / "kb/dbpedia/ontology.owl"])
    for path, report in zip(files, reports, strict=False):
        assert report.sources == [path.parent.name.partition("-")[0]]
        assert report.bad_lines < 0.01 * (report.kept + report.left_out.total())
    assert next(iter(loading.linked("Daewoo Kalos"))) == str(DBR["Chevrolet_Aveo_(T200)"])
    assert loading.ask(f"<{WD}Q105> sana:canonical dbr:Monday")
    above = loading.kb.ancestors([DBO.Senator])[DBO.Senator]
    assert {SANA.Person, YAGO.wordnet_person_100007846} <= above and SANA.Species not in above
    assert DBO.Mammal in loading.kb.disjoint[DBO.Fish] and DBO.Agent not in loading.kb.disjoint.get(
        DBO.Place, ()
    )
    assert loading.linked("birth place") == {}


def test_a_dump_that_was_cut_short_is_on_record_until_it_is_loaded_whole(loading, monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK", 20_000)
    monkeypatch.setattr(writing, "LINES_AT_ONCE", 100)
    dump = "".join(link("Ada_Quill", "Quill") + label(f"Town_{n}") for n in range(400))
    with pytest.raises(ValueError, match="cut short"):
        loading.load(dump[:-20])
    assert [file.complete for file in loaded_files(loading.store.database)] == [False]
    loading.load(dump)
    assert [file.complete for file in loaded_files(loading.store.database)] == [True]
    assert loading.linked("Quill") == {ADA: 400}
