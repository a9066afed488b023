from dataclasses import replace

import pyoxigraph as ox
import pytest
from hypothesis import given, settings

from sanaphor.corpus.calls import CorpusCalls
from sanaphor.document import Document, Versions
from sanaphor.formats import nif
from sanaphor.rdf.iris import named_iri
from sanaphor.store.store import Store
from sanaphor.store.version import kb_version, set_kb_version
from tests.samples import documents, mubarak, one_word


@settings(max_examples=25)
@given(documents(), documents())
def test_a_document_comes_back_whole_when_added_and_when_replaced(first, second):
    store = Store(ox.Store(), writable=True)
    for document in (first, second):
        assert store.get(store.add(document, replace=True)) == document


def test_documents_outlast_the_process_and_export_the_same_bytes(tmp_path):
    with Store.open_or_create(tmp_path / "db") as store:
        store.add(mubarak())
        store.add(one_word())
    with Store.open(tmp_path / "db") as store:
        exported = list(nif.write_turtle(map(store.get, store.iris())))
    assert exported == list(nif.write_turtle([mubarak(), one_word()]))


def test_a_rerun_changes_nothing_and_a_new_annotation_leaves_nothing_of_the_old(store):
    before = set(store.database)
    store.add(mubarak())
    assert set(store.database) == before
    store.add(replace(mubarak(), clusters=(), decisions=()))
    assert store.get("a.txt").clusters == ()


@pytest.mark.parametrize("change", [{"text": "Canada!"}, {"clusters": ()}])
def test_changing_the_text_or_dropping_what_was_given_needs_replace(store, change):
    iri = store.add(one_word())
    changed = replace(one_word(), **change)
    with pytest.raises(ValueError, match="--replace"):
        store.add(changed)
    assert store.get(iri) == one_word()
    assert store.get(store.add(changed, replace=True)) == changed


@pytest.mark.parametrize("given", [{"columns": {"author": "Quill"}}, {"title": "Canada"}])
def test_dropping_a_column_or_a_title_needs_replace(store, given):
    store.add(replace(one_word(), **given), replace=True)
    with pytest.raises(ValueError, match="--replace"):
        store.add(one_word())


def test_removing_takes_one_document_and_leaves_the_kb(store):
    store.remove("a.txt")
    store.remove("urn:sanaphor:doc:b.txt")
    assert store.iris() == list(store.database.named_graphs()) == []
    assert len(store.database) == 4
    with pytest.raises(LookupError, match="documents list"):
        store.remove("a.txt")


def test_a_document_is_found_by_its_plain_name(store):
    iri = store.add(Document("x", named_iri("news/a b.txt")))
    assert store.find("news/a b.txt") == store.find("news/a%20b.txt") == iri


def test_an_error_undoes_additions_and_replacements(store):
    before = set(store.database)
    with pytest.raises(ValueError, match="bad input"), store.undo_on_error():
        store.add(one_word())
        store.add(replace(mubarak(), clusters=()))
        store.add(replace(mubarak(), sentences=()))
        raise ValueError("bad input")
    assert set(store.database) == before


def test_an_interruption_keeps_what_was_stored(store):
    with pytest.raises(KeyboardInterrupt), store.undo_on_error():
        store.add(one_word())
        raise KeyboardInterrupt
    assert len(store.iris()) == 3


def test_a_new_store_is_a_copy_of_its_template(tmp_path):
    def template():
        set_kb_version(ox.Store(tmp_path / "template"), "v1")
        return tmp_path / "template"

    with Store.open_or_create(tmp_path / "db", template) as store:
        assert kb_version(store.database) == "v1"
        set_kb_version(store.database, "v2")
        assert kb_version(store.database) == "v2"
    assert kb_version(ox.Store(tmp_path / "template")) == "v1"


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_new_store_has_no_word_of_the_documents_of_its_template(tmp_path, is_removed):
    with Store.open_or_create(tmp_path / "old") as old:
        set_kb_version(old.database, "a version of some length")
        iri = CorpusCalls(old).store.add(Document("The board's secret plan for the harbour."))
        if is_removed:
            old.remove(iri)
    with Store.open_or_create(tmp_path / "new", lambda: tmp_path / "old" / "oxigraph") as new:
        assert (kb_version(new.database), len(new.database)) == ("a version of some length", 1)
    assert not any(b"secret" in file.read_bytes() for file in (tmp_path / "new" / "oxigraph").iterdir())


def test_a_rerun_with_the_default_model_keeps_what_the_large_one_gave(store):
    store.add(replace(mubarak(), versions=Versions("large-1", "default", "kb")))
    again = replace(mubarak(), versions=Versions("builtin-1", "default", "kb"))
    with pytest.raises(ValueError, match="--model large"):
        store.add(again)
    assert store.get(store.add(again, replace=True)) == again
