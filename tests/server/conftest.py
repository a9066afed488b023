import shutil

import pytest

from sanaphor import Sanaphor
from sanaphor.server.limits import Limits
from tests.samples import mubarak
from tests.server import affair
from tests.server.client import TOKEN, serving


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


@pytest.fixture(scope="session")
def _editor(tmp_path_factory):
    path = tmp_path_factory.mktemp("edited")
    with serving(path, Limits(), {"edit": True}, token=TOKEN) as client:
        with client.backend.changing() as corpus:
            for document in affair.documents():
                corpus.add(document)
        yield client
    shutil.rmtree(path)


@pytest.fixture
def editor(_editor):
    """A server with --edit and a token, on the documents of `affair`. What a test changes is taken back."""
    before = set(_editor.backend.corpus.documents())
    yield _editor
    with _editor.backend.changing() as corpus:
        for correction in reversed(corpus.corrections()):
            corpus.undo(correction.number)
        for iri in set(corpus.documents()) - before:
            corpus.remove(iri)
