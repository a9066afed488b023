import shutil
from pathlib import Path

import pytest
from rdflib import Namespace

from sanaphor.document import Gender
from sanaphor.ingest.load.derived import finishing
from sanaphor.ingest.load.files import load, remove
from sanaphor.store.loaded import loaded_files
from sanaphor.vocabulary import DBO, DBR, SANA
from tests.ingest.load.dump_lines import OWN, label, redirect
from tests.samples import mubarak

EX = Namespace("https://example.org/")
HARBOUR = Namespace("https://example.org/harbour/")
EXAMPLE = Path(__file__).parents[3] / "examples" / "own-kb"

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")


def test_an_own_file_loads_whole_and_feeds_the_linker(loading):
    loading.load(f"""{OWN}
:nickname rdfs:subPropertyOf skos:altLabel ; rdfs:label "nickname" .
:HarbourPilot rdfs:subClassOf dbo:Person .
[] a owl:AllDisjointClasses ; owl:members (:HarbourPilot :Clerk) .
:ada a :HarbourPilot ; rdfs:label "Ada O’Quill", "Ada Plume"@fr ;
    :nickname "Pen" ; foaf:gender "female" ; :age 40 .
:Bo_Tern a :Clerk .
""")
    assert loading.linked("Ada O'Quill") == loading.linked("Pen") == {str(EX.ada): 0}
    assert list(loading.linked("Bo Tern")) == [str(EX.Bo_Tern)]
    assert loading.linked("Ada Plume") == loading.linked("nickname") == {}
    ada, kb = loading.entity(EX.ada), loading.kb
    assert (ada.label, ada.types, ada.gender) == ("Ada O'Quill", (EX.HarbourPilot,), Gender.FEMALE)
    assert SANA.Person in kb.ancestors(ada.types)[EX.HarbourPilot]
    assert kb.disjoint[EX.Clerk] == {EX.HarbourPilot}
    assert [(s.type, s.is_usual) for s in kb.senses(["harbour pilot"])["harbour pilot"]] == [
        (EX.HarbourPilot, True)
    ]
    assert [quad.object.value for quad in kb.statements([EX.ada], [str(EX.age)])] == ["40"]
    assert loading.ask('?any rdfs:label "Ada Plume"@fr')


def test_a_class_of_the_kb_hands_down_what_an_own_file_says_of_it(loading):
    loading.load(OWN + "dbo:Organisation rdfs:subClassOf :Client .\n:Client rdfs:subClassOf :Contact .\n")
    assert {EX.Client, EX.Contact} <= loading.kb.ancestors([DBO.Band])[DBO.Band]


def test_an_own_entity_takes_the_iri_that_the_kb_has_for_it(loading):
    loading.load(OWN + ':c1 skos:prefLabel "The Client" ; a :Client ; skos:exactMatch dbr:Acme .\n')
    load(loading.store, [loading.write("dump.nt", redirect("Acme", "Acme_Inc.") + label("Acme_Inc."))])
    assert list(loading.linked("The Client")) == [str(DBR["Acme_Inc."])]
    assert loading.entity(DBR["Acme_Inc."]).types == (EX.Client,)


def test_loading_again_replaces_and_removing_leaves_no_trace(loading):
    loading.load(OWN + ":kept rdfs:label 'Kept' .\n")
    before, version = set(loading.store.database), loading.kb.version
    path = loading.write("mine.ttl", OWN + ":a rdfs:label 'Old' ; a :Thing .\n")
    load(loading.store, [path])
    load(loading.store, [loading.write("mine.ttl", OWN + ":a rdfs:label 'New' .\n")])
    assert (loading.linked("Old"), list(loading.linked("New"))) == ({}, [str(EX.a)])
    assert loading.kb.version != version
    path.unlink()
    remove(loading.store, "mine.ttl")
    assert set(loading.store.database) == before
    with pytest.raises(LookupError, match="kb info"):
        remove(loading.store, "mine.ttl")


def test_a_bad_new_version_leaves_the_old_one(loading):
    loading.load(OWN + ":a rdfs:label 'Old' .\n")
    before = set(loading.store.database)
    with pytest.raises(ValueError, match="not RDF"):
        loading.load(OWN + ":a rdfs:label 'New' .\n", "No RDF.\n")
    assert set(loading.store.database) == before


def test_documents_are_no_knowledge_and_knowledge_is_no_document(loading):
    iri = loading.store.add(mubarak())
    loading.load(OWN + ":a rdfs:label 'A1' .\n")
    loading.store.database.update(f'INSERT DATA {{ GRAPH <{iri}> {{ <urn:x> <{SANA.label}> "Spy"@en }} }}')
    assert (loading.store.iris(), loading.linked("Spy")) == ([iri], {})
    with pytest.raises(ValueError, match="documents add"):
        loading.load(OWN + ":text nif:isString 'Hello' .\n")


@needs_java
def test_hermit_classifies_defined_classes_and_follows_no_import(loading):
    imported = loading.write("imported.nt", f"<{HARBOUR.corvin}> <{HARBOUR.commands}> <{HARBOUR.skua}> .\n")
    importing = loading.write(
        "importing.ttl", f"{OWN}:o a owl:Ontology ; owl:imports <{imported.as_uri()}> .\n"
    )
    load(loading.store, [EXAMPLE / "harbour.ttl", importing], classify=True)
    assert HARBOUR.Skipper in loading.entity(HARBOUR.ilka).types
    assert loading.entity(HARBOUR.corvin).types == (HARBOUR.Mariner,)
    assert {HARBOUR.Mariner, DBO.Person} <= loading.kb.ancestors([HARBOUR.Skipper])[HARBOUR.Skipper]

    with pytest.raises(ValueError, match="contradict"):
        loading.load(f"{OWN}<{HARBOUR.ilka}> a <{HARBOUR.Quay}> .\n")
    assert len(loaded_files(loading.store.database)) == 2
    assert HARBOUR.Skipper in loading.entity(HARBOUR.ilka).types


def test_classifying_without_java_says_so_first(loading, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileNotFoundError, match="needs Java"):
        load(loading.store, [EXAMPLE / "harbour.ttl"], classify=True)
    assert loaded_files(loading.store.database) == []


def test_the_example_is_linked_typed_and_used_by_the_rules(new_loading):
    from sanaphor.document import Document
    from sanaphor.ingest.starter import unpacked_starter
    from sanaphor.pipeline import Pipeline, Settings

    loading = new_loading(unpacked_starter)
    load(loading.store, [EXAMPLE / "harbour.ttl"])
    document = Pipeline(Settings(), loading.kb).annotate(Document((EXAMPLE / "log.txt").read_text()))
    mentions = {mention.text: mention for mention in document.mentions}
    assert mentions["Ilka Vorrander"].entity == mentions["She"].entity == HARBOUR.ilka
    assert {HARBOUR.Mariner, DBO.Person} <= set(mentions["She"].types)
    assert mentions["The shipowner"].entity == HARBOUR.velmar


def test_a_removal_that_was_interrupted_can_be_repeated(loading, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    loading.load(OWN + ":a rdfs:label 'Old' .\n")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(finishing, "rebuild_own_layer", interrupt)
        remove(loading.store, "0.ttl")
    remove(loading.store, "0.ttl")
    assert (loading.linked("Old"), loading.kb.version) == ({}, "empty")
