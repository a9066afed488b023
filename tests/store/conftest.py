import pyoxigraph as ox
import pytest

from sanaphor.store.store import Store
from sanaphor.vocabulary import PREFIXES
from tests.samples import mubarak


@pytest.fixture
def store():
    """Two documents and a small KB, in memory."""
    store = Store(ox.Store(), writable=True)
    store.database.update(
        """INSERT DATA {
          dbr:Egypt rdfs:label "Egypt"@en .
          dbo:Politician sana:ancestor dbo:Politician, dbo:Person .
          dbo:Person sana:ancestor dbo:Person .
        }""",
        prefixes=PREFIXES,
    )
    store.add(mubarak("a.txt"))
    store.add(mubarak("b.txt"))
    return store
