import shutil

import pytest

from sanaphor import Sanaphor
from sanaphor.server.limits import Limits
from tests.samples import mubarak
from tests.server.client import serving


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """The starter KB, and two documents."""
    path = tmp_path_factory.mktemp("served")
    with Sanaphor(path) as nlp:
        nlp.add(mubarak("one.txt"))
        nlp.add(mubarak("news/two%20%3Cb%3E.txt"))
    yield path
    shutil.rmtree(path)


@pytest.fixture(scope="session")
def server(store):
    with serving(store, Limits()) as client:
        yield client


@pytest.fixture(scope="session")
def strict_server():
    """On the starter KB alone, with low limits, another name, and a site that may call it."""
    limits = Limits(body_megabytes=0.01, queue=0, query_seconds=1, rows=5, answer_megabytes=0.005)
    with serving(None, limits, hosts=["Wiki.example"], origins=["http://localhost:3000"]) as client:
        yield client
