import subprocess
import sys

import pytest

from sanaphor.store import lock
from sanaphor.store.store import Store
from tests.samples import mubarak


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "_WAIT_SECONDS", 0.01)
    with Store.open_or_create(tmp_path / "db") as store:
        store.add(mubarak())
    return tmp_path / "db"


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_readers_share_a_store_and_keep_a_writer_out(path):
    with Store.open(path) as first, Store.open(path) as second:
        assert first.get("a.txt") == second.get("a.txt")
        with pytest.raises(BlockingIOError, match="locked"):
            Store.open(path, write=True)
        with pytest.raises(PermissionError):
            first.remove("a.txt")
    Store.open(path, write=True).close()


def test_a_writer_keeps_all_out_until_it_dies_and_its_documents_stay(path):
    script = """
import pathlib, sys
from sanaphor.document import Document
from sanaphor.store.store import Store
store = Store.open(pathlib.Path(sys.argv[1]), write=True)
print(store.add(Document("Never flushed.")), flush=True)
sys.stdin.read()
"""
    command = [sys.executable, "-c", script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        iri = writer.stdout.readline().strip()
        for write in (False, True):
            with pytest.raises(BlockingIOError, match="try again"):
                Store.open(path, write=write)
        writer.kill()
    with Store.open(path) as store:
        assert store.get(iri).text == "Never flushed."


@pytest.mark.parametrize(("marker", "message"), [('{"format": 99}', "upgrade Sanaphor"), ("{", "damaged")])
def test_a_store_of_another_format_is_refused_untouched(path, marker, message):
    (path / "sanaphor.json").write_text(marker)
    before = contents(path)
    with pytest.raises(ValueError, match=message):
        Store.open_or_create(path)
    assert contents(path) == before


def test_a_folder_or_file_that_is_no_store_is_refused_untouched(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for path in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(ValueError, match="not a Sanaphor store"):
            Store.open_or_create(path)
    assert contents(tmp_path) == {tmp_path / "thesis.txt": b"mine"}


def test_opening_never_creates(tmp_path):
    with pytest.raises(FileNotFoundError, match="sanaphor annotate"):
        Store.open(tmp_path / "db", write=True)
    assert not any(tmp_path.iterdir())


def test_a_creation_that_was_cut_short_starts_again(path):
    (path / "sanaphor.json").unlink()
    with Store.open_or_create(path) as store:
        assert store.iris() == []


@pytest.mark.parametrize("name", ["new", "."])
def test_a_failed_first_use_leaves_things_as_they_were(tmp_path, name):
    with pytest.raises(ValueError), Store.open_or_create(tmp_path / name) as store, store.undo_on_error():
        store.add(mubarak())
        raise ValueError
    assert list(tmp_path.iterdir()) == []


def test_a_writer_clears_what_oxigraph_leaves_behind(path):
    (path / "oxigraph" / "bulk-1.sst").touch()
    Store.open(path, write=True).close()
    assert not [*path.glob("oxigraph/bulk-*"), *path.glob("oxigraph/LOG.old*")]
