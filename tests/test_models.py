import json
import shutil
import sys

import pytest

from sanaphor import Document
from sanaphor.models import BUILTIN_MODEL, load_model
from sanaphor.pipeline import Pipeline, Settings


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUILTIN_MODEL, tmp_path / "model")


def test_a_model_brings_its_own_classifiers_and_its_version_says_so(folder, small_kb):
    accepts_all = {"pronouns": {"bias": 1.0}, "others": {"bias": 1.0}}
    (folder / "main_concept" / "paper.json").write_text(json.dumps(accepts_all))
    pipeline = Pipeline(Settings(rules="paper", model=folder), small_kb)
    document = pipeline.annotate(Document("Orla Penhale met Tom Reed.", title="Orla Penhale"))
    assert [mention.text for mention in document.main_cluster.mentions] == ["Orla Penhale", "Tom Reed"]
    assert load_model(folder).version != load_model().version


def test_a_copy_has_the_same_version(folder):
    assert load_model(folder).version == load_model().version


def test_a_missing_file_is_named(folder):
    shutil.rmtree(folder / "linker")
    with pytest.raises(FileNotFoundError, match=r"lacks linker/weights\.json"):
        load_model(folder)


def test_a_description_with_only_a_version_is_refused(folder):
    (folder / "model.json").write_text('{"version": "builtin-0"}')
    with pytest.raises(ValueError, match=r"model\.json describes no model.*labels"):
        load_model(folder)


def test_a_folder_without_topics_shares_the_built_in_ones(folder):
    (folder / "linker" / "topics.npz").unlink()
    assert load_model(folder).topics_file == load_model().topics_file
    assert load_model(folder).version == load_model().version


@pytest.fixture
def large_is_missing(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "sanaphor_large", None)
    monkeypatch.chdir(tmp_path)
    load_model.cache_clear()
    yield
    load_model.cache_clear()


def test_asking_for_the_missing_large_model_gives_the_install_command(large_is_missing):
    with pytest.raises(FileNotFoundError, match=r"pip install \./packages/sanaphor-large"):
        load_model("large")


def test_a_users_own_folder_may_be_called_large(large_is_missing, folder):
    folder.rename("large")
    assert load_model("large").version == load_model().version
