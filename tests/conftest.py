import functools
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("SANAPHOR_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"the public corpora are not in {folder}; set SANAPHOR_DATA")
    return folder


@pytest.fixture(scope="session", autouse=True)
def starter_cache(request, tmp_path_factory):
    """Keeps the unpacked starter KB out of the user's cache, and in pytest's from one run to the next."""
    cache = getattr(request.config, "cache", None)
    folder = cache.mkdir("starter") if cache else tmp_path_factory.mktemp("starter")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SANAPHOR_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def starter_kb():
    from sanaphor.ingest.starter import open_starter
    from sanaphor.knowledge.kb.local import LocalKB

    return LocalKB(open_starter())


@pytest.fixture(scope="session")
def small_kb():
    import pyoxigraph

    from sanaphor.knowledge.kb.local import LocalKB
    from sanaphor.knowledge.kb.owl import class_closure
    from sanaphor.resources import ONTOLOGIES

    files = (ONTOLOGIES / "upper.ttl", Path(__file__).with_name("small_kb.ttl"))
    quads = [quad for file in files for quad in pyoxigraph.parse(path=file)]
    store = pyoxigraph.Store()
    store.extend([*quads, *class_closure(quads)])
    return LocalKB(store)


@pytest.fixture(scope="session")
def small_pipeline(small_kb):
    """Makes pipelines on the small KB, one for each choice of settings."""
    from sanaphor.pipeline import Pipeline, Settings

    return functools.cache(lambda **settings: Pipeline(Settings(**settings), small_kb))
