import itertools

import pytest

from sanaphor.ingest.load.files import load
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.store.sparql.query import run_query
from sanaphor.store.store import Store


class Loading:
    """A store without the starter KB, and a folder for the files that go into it."""

    def __init__(self, store, folder):
        self.store, self.folder = store, folder

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def load(self, *contents, **options):
        paths = [self.write(f"{number}.ttl", content) for number, content in enumerate(contents)]
        return load(self.store, paths, **options)

    @property
    def kb(self):
        return LocalKB(self.store.database)

    def linked(self, name):
        return {str(c.entity): c.count for c in self.kb.candidates([name]).get(name, ())}

    def entity(self, iri):
        return self.kb.entities([iri])[iri]

    def ask(self, pattern):
        return bool(run_query(self.store.database, f"ASK {{ {pattern} }}"))


@pytest.fixture
def new_loading(tmp_path):
    stores, numbers = [], itertools.count()

    def new(template=None):
        stores.append(Store.open_or_create(tmp_path / f"db{next(numbers)}", template))
        return Loading(stores[-1], tmp_path)

    yield new
    for store in stores:
        store.close()


@pytest.fixture
def loading(new_loading):
    return new_loading()
