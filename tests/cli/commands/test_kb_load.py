import json
from pathlib import Path

from tests.ingest.load.dump_lines import OWN, fact, label

ADA = OWN + ":ada a dbo:Person ; rdfs:label 'Ada King' .\n"


def test_load_says_what_it_kept_left_out_and_skipped(run):
    Path("dump.nt").write_text(
        label("Rome") + label("Bad", r"\u1") + fact("Rome", "wikiPageWikiLink", "Italy")
    )
    said = run("kb", "load", "dump.nt", "--store", "db").err.splitlines()
    assert said[:3] == [
        "dump.nt: DBpedia, 1 triple.",
        "Left out 1: 1 http://dbpedia.org/ontology/wikiPageWikiLink",
        "warning: skipped 1 bad line; the first:",
    ]
    assert said[3].startswith("dump.nt:2: ") and "--everything" in said[4]
    assert run("kb", "load", "dump.nt", "--store", "db").err.startswith("dump.nt: loaded already.")
    assert sorted(path.name for path in Path("db").iterdir()) == [
        "oxigraph",
        "sanaphor.json",
        "sanaphor.lock",
    ]


def test_a_failed_first_load_leaves_no_store(run):
    run("kb", "load", "a.txt", "--store", "new", "--no-starter").fails_with("a.txt is mostly not RDF")
    run("kb", "load", "b.ttl", "--store", "new", "--no-starter").fails_with("b.ttl")
    run("kb", "load", "a.txt", "--store", "new", "--no-starter", "--source", "x").fails_with("dbpedia")
    assert not Path("new").exists()


def test_info_and_remove(run):
    Path("ada.ttl").write_text(ADA)
    run("kb", "load", "ada.ttl", "--store", "db")
    shown = run("kb", "info", "--store", "db").out
    assert all(line in shown for line in ("Labels: 1\n", "Documents: 2\n", "ada.ttl (your own, 2 triples)"))
    run("kb", "remove", "other.ttl", "--store", "db").fails_with("other.ttl", "kb info")
    assert run("kb", "remove", "ada.ttl", "--store", "db").status == 0
    summary = json.loads(run("kb", "info", "--store", "db", "--json").out)
    assert (summary["version"], summary["files"], summary["counts"]["labels"]) == ("empty", [], 0)


def test_add_stores_annotated_documents_unchanged(run, stored):
    run("export", "--store", "db", "-o", "all.ttl")
    assert run("documents", "add", "all.ttl", "--store", "new", "--no-starter").status == 0
    assert stored("new") == stored()
    run("documents", "add", "a.txt", "--store", "new").fails_with("a.txt", "sanaphor annotate")


def test_reannotate_brings_in_a_changed_kb(run, stored):
    Path("ada.ttl").write_text(ADA)
    run("annotate", "a.txt", "--store", "new", "--no-starter")
    assert run("documents", "reannotate", "--stale", "--store", "new").err.startswith("Annotated 0 documents")
    run("kb", "load", "ada.ttl", "--store", "new")
    assert run("documents", "reannotate", "--stale", "--store", "new").err.startswith("Annotated 1 document ")
    assert str(stored("new")["a.txt"].mentions[0].entity) == "https://example.org/ada"
    run("documents", "reannotate", "--store", "missing").fails_with("no store")
