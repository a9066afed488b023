import pyoxigraph as ox
import pytest

from sanaphor.corpus.calls import CorpusCalls
from sanaphor.store.store import Store
from tests.corpus.texts import assert_in_step


@pytest.fixture
def corpus():
    """An empty store in memory, with no model."""
    corpus = CorpusCalls(Store(ox.Store(), writable=True))
    yield corpus
    assert_in_step(corpus)
