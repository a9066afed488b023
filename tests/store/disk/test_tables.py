import shutil

import pyoxigraph as ox
import pytest

from sanaphor.store.disk import tables
from sanaphor.store.store import Store
from tests.samples import mubarak

NAMES = [f"{number}.txt" for number in range(30)]


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """A store that is too small to be compressed."""
    return filled(tmp_path_factory.mktemp("plain"))


@pytest.fixture(autouse=True)
def compress_small_stores(plain, monkeypatch):
    monkeypatch.setattr(tables, "_LEAST_NEW_BYTES", 1000)
    monkeypatch.setattr(tables, "_DICTIONARY_BYTES", 1024)


def filled(path):
    with Store.open_or_create(path) as store:
        for name in NAMES:
            store.add(mubarak(name))
    return path


def table_sizes(path):
    return {file.name: file.stat().st_size for file in path.glob("oxigraph/*.sst")}


def quads(path):
    with Store.open(path) as store:
        return set(store.database)


def test_a_compressed_store_is_half_the_size_and_holds_the_same(plain, tmp_path):
    filled(tmp_path)
    assert sum(table_sizes(tmp_path).values()) < sum(table_sizes(plain).values()) / 2
    assert quads(tmp_path) == quads(plain)
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in plain.iterdir()}


def test_a_small_change_is_kept_and_does_not_compress_it_all_again(tmp_path):
    before = table_sizes(filled(tmp_path))
    with Store.open(tmp_path, write=True) as store:
        store.remove(NAMES[0], erase=False)
    assert max(before, key=before.get) in table_sizes(tmp_path)
    with Store.open(tmp_path) as store:
        assert len(store.iris()) == len(NAMES) - 1 and store.get(NAMES[1]) == mubarak(NAMES[1])


def test_a_copy_that_is_spoiled_never_takes_the_place_of_the_store(plain, tmp_path, monkeypatch, caplog):
    def spoil(database, _):
        shutil.rmtree(database)
        ox.Store(database)
        return True

    monkeypatch.setattr(tables, "_rewrite", spoil)
    assert quads(filled(tmp_path)) == quads(plain)
    assert "could not be compressed" in caplog.text


def test_an_interruption_does_not_wait_for_it(plain, tmp_path):
    with pytest.raises(KeyboardInterrupt), Store.open_or_create(tmp_path) as store:
        for name in NAMES:
            store.add(mubarak(name))
        raise KeyboardInterrupt
    assert sum(table_sizes(tmp_path).values()) > 0.9 * sum(table_sizes(plain).values())
