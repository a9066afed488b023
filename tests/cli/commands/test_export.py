from pathlib import Path

from sanaphor import read
from sanaphor.formats import nif
from tests.samples import mubarak


def test_everything_goes_to_a_pipe_as_it_was_added(run):
    expected = "".join(nif.write_turtle([mubarak("one.txt"), mubarak("two.txt")]))
    assert run("export", "--store", "db").out == expected


def test_one_document_goes_to_a_file(run):
    run("export", "two.txt", "--store", "db", "-o", "two.nt.gz")
    assert list(read("two.nt.gz")) == [mubarak("two.txt")]


def test_a_failure_writes_no_file(run):
    run("export", "three.txt", "--store", "db", "-o", "out.ttl").fails_with("three.txt")
    run("export", "--store", "db", "-o", "out.bogus").fails_with("no output format")
    assert not list(Path().glob("*out*"))


def test_an_output_inside_a_store_is_refused(run, stored):
    run("export", "--store", "db", "-o", "db/sanaphor.json").fails_with("inside the store")
    assert len(stored()) == 2
