from dataclasses import replace
from pathlib import Path

from sanaphor import write
from tests.samples import mubarak


def test_list(run):
    assert run("documents", "list", "--store", "db", "--to", "csv").out.splitlines() == [
        "document,characters,mentions,clusters,entities",
        "urn:sanaphor:doc:one.txt,43,4,3,2",
        "urn:sanaphor:doc:two.txt,43,4,3,2",
    ]


def test_remove_takes_all_that_are_named_or_none(run, stored):
    run("documents", "remove", "one.txt", "three.txt", "--store", "db").fails_with("three.txt")
    assert list(stored()) == ["one.txt", "two.txt"]
    outcome = run("documents", "remove", "one.txt", "urn:sanaphor:doc:one.txt", "--store", "db")
    assert outcome.err == "Removed 1 document from db.\n"
    assert list(stored()) == ["two.txt"]


def test_add_does_the_rest_of_a_folder_and_names_its_bad_files(run, stored):
    Path("in").mkdir()
    write(mubarak("new.txt"), "in/good.ttl")
    write(replace(old := mubarak("one.txt"), text=f"{old.text} More."), "in/other-text.ttl")
    Path("in/broken.ttl").write_text("<urn:a> <urn:b>")
    before = stored()
    for bad in ("in/broken.ttl", "in/other-text.ttl"):
        run("documents", "add", "in/good.ttl", bad, "--store", "db").fails_with(bad)
        assert stored() == before
    outcome = run("documents", "add", "in", "--store", "db")
    assert outcome.status == 3
    assert all(part in outcome.err for part in ("in/broken.ttl", "in/other-text.ttl", "Stored 1 document "))
    assert stored() == before | {"new.txt": mubarak("new.txt")}
    Path("in/good.ttl").unlink()
    assert run("documents", "add", "in", "--store", "db").status == 1
