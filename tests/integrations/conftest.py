import pytest

from sanaphor import Sanaphor


@pytest.fixture(scope="session")
def nlp():
    with Sanaphor() as nlp:
        yield nlp
