import json
from dataclasses import replace
from pathlib import Path

import pyoxigraph as ox
import pytest

from sanaphor import Document, Sanaphor, read
from sanaphor.store.changes.change import IDENTITIES
from sanaphor.store.store import Store
from sanaphor.vocabulary import DBR, SANA
from tests.marking import texts
from tests.samples import mubarak


@pytest.fixture
def db(run):
    """Runs a command on the store, and takes its words as one string."""
    return lambda command, *more: run(*command.split(), *more, "--store", "db")


def test_list_and_show(db):
    assert (
        db("entities list --type person").out.splitlines()[1].split()[:5]
        == "Hosni Mubarak person 4 2".split()
    )
    assert [row["label"] for row in json.loads(db("entities list --search zed --to json").out)] == [
        "Zed Quux"
    ]
    assert "  He met Zed Quux. [one.txt 26:42]\n" in db("entities show Mubarak").out
    assert json.loads(db("entities show Quux --to json").out)["neighbours"][0]["label"] == "Hosni Mubarak"
    assert "entities unlink dbr:Egypt" in db("entities review").out
    assert "are one identity" in db("explain one.txt 33:41 two.txt 33:41").out
    assert "are two identities" in db("explain Quux Mubarak").out


def test_a_correction_is_listed_exported_undone_and_imported(db, stored):
    assert db("correct one.txt 0:13 --no-link").err == "Correction 1: “Hosni Mubarak” (0:13) has no link.\n"
    assert db("corrections list").out == "1. one.txt: “Hosni Mubarak” (0:13) has no link.\n"
    db("corrections export -o saved.json")
    db("corrections undo 1")
    assert stored()["one.txt"] == mubarak("one.txt")
    assert "1 new correction" in db("corrections import saved.json").err
    Path("saved.json").write_text(Path("saved.json").read_text("utf-8"), "utf-16")
    assert "0 new corrections" in db("corrections import saved.json").err
    assert stored()["one.txt"].clusters[0].entity is None


@pytest.mark.parametrize(
    ("command", "phrase"),
    [
        ("correct three.txt 0:13 --no-link", "documents list"),
        ("correct one.txt 0:3 --no-link", "the nearest are “Hosni Mubarak” (0:13)"),
        ("correct one.txt 0:13", "give one of"),
        ("correct one.txt 0:13 --no-link --no-mention", "give one of"),
        ("correct one.txt 0:13 --apart 0:13", "two different"),
        ("correct one.txt 0:13 --entity Nobody", "entities list"),
        ("entities merge Egypt Mubarak", "entities link"),
        ("entities merge Quux", "two or more"),
        ("entities link Quux Oslo", "no IRI"),
        ("entities unlink Quux", "has no link"),
        ("corrections undo 7", "corrections list"),
        ("corrections import a.txt", "a.txt"),
        ("export --to neo4j", "name a folder"),
        ("export --graph-store file:///tmp/x", "no graph store's address"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(db, stored, command, phrase):
    db(command).fails_with(phrase)
    assert db("corrections list").out == "" and stored()["one.txt"] == mubarak("one.txt")


@pytest.mark.parametrize("backup", ["backup.nq.gz", "backup.jsonl"])
def test_corrections_travel_with_a_backup_by_export(db, run, stored, backup):
    db("correct two.txt He --with 33:41")
    db("entities rename Quux Zed")
    db("entities unlink Egypt")
    db(f"export -o {backup}")
    run("documents", "add", backup, "--store", "new", "--no-starter")
    assert stored("new") == stored()
    for command in ("corrections list", "entities list"):
        assert run(*command.split(), "--store", "new").out == db(command).out


def test_corrected_documents_export_as_conllu_and_score_as_a_key(db, run):
    db("export one.txt -o response.conllu")
    db("correct one.txt He --with 33:41")
    db("export one.txt -o key.conllu")
    assert texts(next(read("key.conllu"))) == [["He", "Zed Quux"]]
    assert run("score", "key.conllu", "response.conllu").status == 0


@pytest.mark.parametrize("store", ["db", "new"])
def test_a_link_that_is_edited_in_an_export_outlives_reannotating(db, run, stored, store):
    db("export one.txt -o one.jsonl")
    record = json.loads(Path("one.jsonl").read_text())
    record["clusters"][0]["entity"] = "https://example.org/staff/17"
    Path("one.jsonl").write_text(json.dumps(record))
    assert (
        "kept as correction 1" in run("documents", "add", "one.jsonl", "--store", store, "--no-starter").err
    )
    run("documents", "reannotate", "one.txt", "--store", store)
    assert str(stored(store)["one.txt"].mentions[0].entity) == "https://example.org/staff/17"


def test_clusters_that_are_edited_in_an_export_outlive_reannotating(db, stored):
    db("export one.txt -o one.jsonl")
    record = json.loads(Path("one.jsonl").read_text())
    gone = record["clusters"].pop(2)["mentions"][0]["text"]
    Path("one.jsonl").write_text(json.dumps(record))
    assert "kept as correction 1" in db("documents add one.jsonl").err
    db("documents reannotate one.txt")
    assert gone not in [mention.text for mention in stored("db")["one.txt"].mentions]


def test_a_mistyped_name_gets_the_nearest(db):
    db("entities show", "Hosni Mubarek").fails_with("did you mean 'Hosni Mubarak'")
    db("documents remove texts/one.txt").fails_with("did you mean 'one.txt'")


def test_an_export_with_identities_is_valid_and_still_reads_as_documents(db):
    db("export --with-identities -o all.trig")
    quads = ox.parse(path="all.trig")
    assert (
        sum(quad.predicate.value == str(SANA.identity) and quad.graph_name == IDENTITIES for quad in quads)
        == 6
    )
    assert list(read("all.trig")) == [mubarak("one.txt"), mubarak("two.txt")]


def test_an_export_names_the_users_own_entities_that_it_mentions(db):
    Path("staff.csv").write_text("name,id\nAda King,https://example.org/17\nBo Tern,https://example.org/18\n")
    db("kb load staff.csv")
    db("correct one.txt 33:41 --entity https://example.org/17")
    labels = [
        line for line in db("export --to ntriples").out.splitlines() if line.startswith("<https://example")
    ]
    assert any('"Ada King"' in line for line in labels) and not any("Bo Tern" in line for line in labels)


def test_a_rerun_does_not_drop_an_endpoints_links_unasked(db, stored):
    linked = mubarak("one.txt")
    linked = replace(linked, versions=replace(linked.versions, kb="empty+http://127.0.0.1:1/sparql"))
    with Store.open(Path("db"), write=True) as store:
        store.add(linked)
    Path("one.txt").write_text(linked.text)
    for command in ("documents reannotate --stale", "annotate one.txt"):
        db(command).fails_with("--endpoint http://127.0.0.1:1/sparql", "--replace")
    assert stored()["one.txt"] == linked
    assert db("documents reannotate --replace").status == 0


def test_stale_means_another_kb_model_linker_or_rules(db):
    db("documents reannotate one.txt --rules none")
    for options, count in (("--rules none", 1), ("--rules none", 0), ("--rules none --linker paper", 2)):
        assert f"Annotated {count} document" in db(f"documents reannotate --stale {options}").err


def test_documents_with_one_text_and_two_ids_are_two(tmp_path):
    with Sanaphor(tmp_path, starter=False) as nlp:
        for id in "ab":
            nlp.add(Document("Thanks.", id=id))
        assert len(nlp.documents()) == 2 and nlp.get("b").id == "b"


def test_a_new_store_starts_from_anothers_kb_without_its_documents_and_shares_its_files(run, stored):
    Path("own.ttl").write_text(f'<{DBR.Ada}> <http://www.w3.org/2000/01/rdf-schema#label> "Ada King" .')
    for store in ("db", "kb"):
        run("kb", "load", "own.ttl", "--store", store, "--no-starter")
        assert run("annotate", "a.txt", "--kb", store, "--store", f"{store}-case").status == 0
        assert [document.clusters[0].entity for document in stored(f"{store}-case").values()] == [DBR.Ada]
    assert any(file.stat().st_nlink == 2 for file in Path("kb-case").rglob("*.sst"))
    run("documents", "add", "story.conll", "--store", "empty", "--no-starter")
    run("annotate", "a.txt", "--kb", "empty", "--store", "kb-case").fails_with("another KB")
