"""`format1/` holds a store that release 0.1.0 wrote, and its export. Never write them again."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from sanaphor import Sanaphor, read
from sanaphor.cli import main
from sanaphor.store.store import Store
from sanaphor.store.summary import summarize_kb

FORMAT_1 = Path(__file__).with_name("format1")
ILKA = "https://example.org/crew/ilka"


@pytest.fixture
def path(tmp_path):
    with tarfile.open(FORMAT_1 / "store.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "store"


def quads(path):
    with Store.open(path) as store:
        return set(store.database)


def test_a_store_of_format_1_opens_whole(path, tmp_path):
    assert len(quads(path)) == 4297
    assert main(["export", "--store", str(path), "-o", str(tmp_path / "now.jsonl")]) == 0
    assert list(read(tmp_path / "now.jsonl")) == list(read(FORMAT_1 / "documents.jsonl"))
    with Store.open(path) as store:
        kb = summarize_kb(store)
    assert (kb.version, kb.unfinished) == ("empty+loaded-ba75d9dcc2c8", False)
    assert [(file.sources, file.triples) for file in kb.files] == [(("own",), 5), (("dbpedia",), 5)]


def test_a_store_of_format_1_links_and_takes_changes(path):
    with Sanaphor(path, linker="paper") as nlp:
        assert str(nlp.link("Vorrander").entity) == ILKA
        assert str(nlp.link("Lisboa").entity) == "http://dbpedia.org/resource/Lisbon"
        nlp.add(nlp.annotate(nlp.get("log.txt")))
        nlp.remove("rows.csv/r1")
        nlp.unload("crew.ttl")
        assert len(nlp.documents()) == 3 and nlp.link("Vorrander").entity is None


@pytest.mark.parametrize(
    "command",
    ["annotate a.txt --store", "annotate a.txt --kb", "kb load a.txt --store", "documents list --store"],
)
def test_a_newer_store_is_refused_untouched(path, command, monkeypatch, capsys):
    def files():
        return {file: (file.stat().st_mtime_ns, file.stat().st_size) for file in (path, *path.rglob("*"))}

    monkeypatch.chdir(path.parent)
    Path("a.txt").write_text("Bo sang.")
    (path / "sanaphor.json").write_text(json.dumps({"format": 3}))
    (path / "sanaphor.lock").unlink()
    before = files()
    assert main([*command.split(), "store"]) == 1
    assert "upgrade Sanaphor" in capsys.readouterr().err and files() == before


def test_a_copy_of_the_folder_is_a_backup(path, tmp_path):
    before = quads(path)
    shutil.copytree(path, tmp_path / "backup")
    assert main(["documents", "remove", "log.txt", "--store", str(path)]) == 0
    shutil.rmtree(path)
    shutil.copytree(tmp_path / "backup", path)
    assert quads(path) == before


def test_an_export_restores_the_documents_in_a_new_store(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    assert main("export --store store -o documents.nq.gz".split()) == 0
    assert main("documents add documents.nq.gz --store new --no-starter".split()) == 0
    with Store.open(path) as old, Store.open(Path("new")) as new:
        assert list(map(new.get, new.iris())) == list(map(old.get, old.iris()))
