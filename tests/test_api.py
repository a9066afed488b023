from pathlib import Path

import pytest
from rdflib import Literal

import sanaphor
from sanaphor import Sanaphor
from sanaphor.vocabulary import DBR, NIF
from tests.samples import mubarak


@pytest.fixture
def nlp(tmp_path):
    with Sanaphor(tmp_path / "db", starter=False) as nlp:
        yield nlp


def test_a_context_reaches_the_linker():
    seen = []
    with Sanaphor(linker=lambda document: seen.append(document.text) or document) as nlp:
        nlp.link("Jordan", "Jordan scored.")
        nlp.types("Jordan", context="It borders Jordan.")
    assert seen == ["Jordan scored.", "It borders Jordan."]


def test_with_no_store_the_starter_kb_answers_and_nothing_is_kept():
    with Sanaphor() as nlp:
        assert nlp.link("Canada").entity == DBR.Canada
        assert nlp.types("rock singer")
        assert nlp.query("ASK { dbr:Canada ?p ?o }") is True
        with pytest.raises(PermissionError, match="store="):
            nlp.add(mubarak())


def test_annotating_stores_nothing_until_add(nlp):
    document = nlp.annotate("Ada King wrote. She died.")
    assert nlp.documents() == []
    assert [nlp.add(document)] == nlp.documents() == [document.iri]
    assert nlp.get(document.iri) == document
    nlp.remove(document.iri)
    assert nlp.documents() == []


def test_annotate_many_is_lazy_and_keeps_the_order(nlp):
    texts = iter(["Ada sang.", sanaphor.Document("Bo left."), "Cy stayed."])
    results = nlp.annotate_many(texts)
    assert [next(results).text, next(results).text] == ["Ada sang.", "Bo left."]
    assert list(texts) == ["Cy stayed."]


def test_a_likely_mistake_in_an_argument_is_named(nlp):
    with pytest.raises(TypeError, match=r"sanaphor\.read"):
        nlp.annotate(Path("a.txt"))
    for single in ("Ada sang.", mubarak(), Path("a.txt")):
        with pytest.raises(TypeError, match="use annotate"):
            nlp.annotate_many(single)


def test_query_gives_rows_triples_or_a_bool(nlp):
    nlp.add(mubarak())
    (row,) = nlp.query("SELECT ?e ?t { ?m itsrdf:taIdentRef ?e ; nif:anchorOf ?t }", {"e": DBR.Egypt})
    assert (row.e, row.t) == (DBR.Egypt, Literal("Egypt"))
    ((_, predicate, _),) = nlp.query("CONSTRUCT WHERE { ?m nif:anchorOf 'He' }")
    assert predicate == NIF.anchorOf
    assert nlp.query("ASK { ?m nif:anchorOf 'She' }") is False


def test_closing_frees_the_store_even_if_its_graph_is_still_held(nlp, tmp_path):
    graph = nlp.graph
    nlp.add(nlp.annotate("Ada sang."))
    assert Literal("Ada sang.") in graph.objects(None, NIF.isString)
    nlp.close()
    with pytest.raises(ValueError, match="closed"):
        nlp.annotate("Bo left.")
    with Sanaphor(tmp_path / "db") as again:
        assert len(again.documents()) == 1


def test_a_bad_setting_neither_keeps_the_lock_nor_harms_the_store(nlp, tmp_path):
    nlp.add(mubarak())
    nlp.close()
    with pytest.raises(ValueError, match="bogus") as held:
        Sanaphor(tmp_path / "db", rules="bogus")
    with Sanaphor(tmp_path / "db") as again:
        assert again.get("a.txt") == mubarak()
    assert held.traceback


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(sanaphor, name)) for name in sanaphor.__all__)


def test_a_loaded_file_is_linked_against_at_once_and_no_longer_when_unloaded(tmp_path):
    own = tmp_path / "staff.ttl"
    own.write_text('<urn:staff:17> <http://www.w3.org/2000/01/rdf-schema#label> "Orla Penhale" .')
    with sanaphor.Sanaphor(store=tmp_path / "db", starter=False) as nlp:
        assert nlp.link("Orla Penhale").entity is None
        nlp.load(own)
        assert str(nlp.link("Orla Penhale").entity) == "urn:staff:17"
        nlp.unload(own)
        assert nlp.link("Orla Penhale").entity is None
