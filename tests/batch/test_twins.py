import multiprocessing
import pickle
from pathlib import Path

import pytest

from sanaphor import Sanaphor
from sanaphor.batch.twins import with_absolute_paths

TEXTS = ["Orla Penhale sang.", "Orla Penhale left."]


@pytest.fixture
def staff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("staff.ttl").write_text('<urn:orla> <http://www.w3.org/2000/01/rdf-schema#label> "Orla Penhale" .')
    with Sanaphor("staff.db", starter=False) as nlp:
        yield nlp


def test_a_spawned_pool_and_jobs_give_what_this_process_does(staff):
    pickle.dumps(staff)
    staff.load("staff.ttl")
    expected = list(staff.annotate_many(TEXTS))
    assert str(expected[0].clusters[0].entity) == "urn:orla"
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(staff.annotate, TEXTS) == expected
    assert list(staff.annotate_many(TEXTS, jobs=1)) == expected
    staff.close()
    assert not list(Path("staff.db").glob(".snapshot*"))


def test_workers_get_absolute_paths_but_the_name_of_a_model_stays_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("large").mkdir()
    settings = {"model": Path("large"), "kb": Path("large"), "rules": "none"}
    assert with_absolute_paths(settings) == settings | {"kb": tmp_path / "large"}
    Path("large/model.json").touch()
    assert with_absolute_paths(settings)["model"] == tmp_path / "large"


def test_a_linker_with_no_name_is_refused_at_once():
    with Sanaphor(linker=lambda document: document) as nlp, pytest.raises(TypeError, match="top level"):
        nlp.annotate_many(TEXTS, jobs=2)
