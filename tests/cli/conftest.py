import io
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from sanaphor.cli import main
from sanaphor.store.store import Store
from tests.samples import CONLL, mubarak


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    def fails_with(self, *phrases):
        assert self.status != 0
        assert self.err.startswith("error: ") and self.err.count("\n") == 1
        assert all(phrase in self.err for phrase in phrases), self.err


@pytest.fixture(scope="session")
def small_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("store")
    with Store.open_or_create(path) as store:
        store.add(mubarak("one.txt"))
        store.add(mubarak("two.txt"))
    return path


@pytest.fixture
def run(small_store, tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds a.txt, story.conll, and the store db with two documents."""
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("Ada King wrote. She died.\n")
    Path("story.conll").write_text(CONLL, encoding="utf-8")
    shutil.copytree(small_store, "db")

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return Outcome(main(arguments), *capsys.readouterr())

    return run


@pytest.fixture
def stored():
    def stored(path="db"):
        with Store.open(Path(path)) as store:
            return {iri.removeprefix("urn:sanaphor:doc:"): store.get(iri) for iri in store.iris()}

    return stored
