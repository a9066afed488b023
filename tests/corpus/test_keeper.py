"""`OLD` holds a store that release 0.2.0 wrote, and its export. Never write them again."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from sanaphor import Sanaphor, read
from sanaphor.cli import main
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.corpus.identities.index import Index
from sanaphor.store.store import Store
from tests.corpus.texts import add, assert_in_step, graph, groups

OLD = Path(__file__).parents[1] / "store" / "release_0_2_0"
PEOPLE = {"Ilka Vorrander": 2, "Orla Penhale": 2, "Piran Trewin": 2}


@pytest.fixture
def old(tmp_path):
    with tarfile.open(OLD / "store.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "store"


def files(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def people(corpus):
    return {person.label: person.document_count for person in corpus.entities("person")}


def test_an_old_store_shows_identities_to_a_reader_and_stays_untouched(old, capsys):
    before = files(old)
    for path in (old, *old.rglob("*")):
        path.chmod(0o555)
    with Sanaphor(kb=old) as nlp:
        assert people(nlp) == PEOPLE
    assert main(["query", "--example", "people", "--store", str(old)]) == 0
    assert capsys.readouterr().out.count("\n") == 4 and files(old) == before


def test_an_old_store_gains_identities_at_its_first_write_and_keeps_its_annotations(old):
    with Store.open(old) as store:
        before = set(store.database)
    with Sanaphor(old) as nlp:
        assert people(nlp) == PEOPLE and before < set(nlp.store.database)
        assert list(map(nlp.get, nlp.documents())) == list(read(OLD / "documents.jsonl"))
        assert_in_step(nlp)
    assert json.loads((old / "sanaphor.json").read_text()) == {"format": 2}


@pytest.mark.parametrize("step", [(Store, "upgrade"), (Index, "commit")])
def test_a_migration_that_is_cut_short_is_done_again(old, monkeypatch, step):
    with (
        monkeypatch.context() as patch,
        Store.open(old, write=True) as store,
        pytest.raises(ZeroDivisionError),
    ):
        patch.setattr(*step, lambda *_: 1 / 0)
        CorpusCalls(store)
    for write in (False, True):
        with Store.open(old, write=write) as store:
            corpus = CorpusCalls(store)
            assert people(corpus) == PEOPLE
            assert_in_step(corpus)


def test_after_a_kill_readers_and_the_next_writer_catch_up(old):
    script = """
import os, pathlib, sys
from tests.corpus.texts import add
from sanaphor.corpus.calls import CorpusCalls, Store
corpus = CorpusCalls(Store.open(pathlib.Path(sys.argv[1]), write=True))
corpus.merge_entities("Orla Penhale", "Piran Trewin")
add(corpus, "d", "[Orla Penhale]1 met [Jago Rowe]2.")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script, old], check=True, cwd=Path(__file__).parents[2])
    for write in (False, True, False):
        with Store.open(old, write=write) as store:
            corpus = CorpusCalls(store)
            assert (corpus.entity("Trewin").document_count, corpus.entity("Rowe").document_count) == (4, 1)
            assert_in_step(corpus)


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(b"junk" * 2000)])
def test_a_lost_index_is_derived_again_with_the_same_iris(tmp_path, damage):
    with Store.open_or_create(tmp_path) as store:
        corpus = CorpusCalls(store)
        add(corpus, "z", "[John Smith]1 mended the harbour wall for [Orla Trewin]2.")
        add(corpus, "a", "[John Smith]1 won the bowls trophy from [Orla Penhale]2.")
        corpus.merge_entities("Orla Trewin", "Orla Penhale")
        before = graph(store), groups(corpus)
    damage(tmp_path / "identities.sqlite")
    with Store.open(tmp_path, write=True) as store:
        corpus = CorpusCalls(store)
        assert (graph(store), groups(corpus)) == before


def test_a_removal_that_is_cut_short_is_finished_and_may_be_run_again(old, monkeypatch):
    remove, remove_one = ["documents", "remove", "a.txt", "b.txt", "--store", str(old)], Store._remove_one

    def once(store, iri):
        remove_one(store, iri)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Store, "_remove_one", once)
        assert main(remove) == 130
    assert main(remove) == 0
    with Store.open(old) as store:
        assert people(CorpusCalls(store)) == {"Ilka Vorrander": 1, "Piran Trewin": 1}
