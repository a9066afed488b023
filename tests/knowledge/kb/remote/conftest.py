import shutil

import pytest

from tests.knowledge.kb.remote.servers import SmallServer, running_virtuoso


@pytest.fixture(autouse=True)
def no_cached_answers(starter_cache):
    (starter_cache / "endpoints.sqlite").unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that the client would have slept."""
    taken = []
    monkeypatch.setattr("sanaphor.knowledge.kb.remote.endpoint.sleep", taken.append)
    return taken


@pytest.fixture
def server():
    with SmallServer() as server:
        yield server


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    if not shutil.which("virtuoso-t"):
        pytest.skip("Virtuoso is not installed: it is Debian's virtuoso-opensource-7-bin")
    # So few rows that most batches are cut, and must be halved.
    with running_virtuoso(tmp_path_factory.mktemp("virtuoso"), most_rows=12) as server:
        yield server


@pytest.fixture(params=["server", "virtuoso"])
def address(request):
    return request.getfixturevalue(request.param).address
