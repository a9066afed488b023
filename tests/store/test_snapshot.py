import shutil
import subprocess
import sys

import pytest

from sanaphor.store.snapshot import snapshot
from sanaphor.store.store import Store
from tests.samples import mubarak


@pytest.fixture
def path(tmp_path):
    with Store.open_or_create(tmp_path) as store:
        store.add(mubarak("a.txt"))
    return tmp_path


def count(path):
    with Store.open(path) as store:
        return len(store.iris())


def test_writers_go_on_and_the_snapshot_stays_as_it_was(path):
    with snapshot(path) as copy:
        with Store.open(path, write=True) as store:
            store.add(mubarak("b.txt"))
        assert (count(copy.path), count(path)) == (1, 2)
    assert not list(path.glob(".snapshot*"))


def test_it_has_the_last_writes_of_a_process_that_was_killed(path):
    script = (
        "import os, pathlib, sys; from sanaphor import Document; from sanaphor.store.store import Store; "
        "store = Store.open(pathlib.Path(sys.argv[1]), write=True); store.add(Document('Bo')); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)
    with snapshot(path) as copy:
        assert count(copy.path) == count(path) == 2


def test_an_abandoned_snapshot_is_removed_and_one_in_use_is_not(path):
    with snapshot(path) as first:
        abandoned = shutil.copytree(first.path, path / ".snapshot-0")
        with snapshot(path):
            assert count(first.path) == 1 and not abandoned.exists()
