import numpy as np
import pytest

from sanaphor import Document
from sanaphor.batch.items import as_document


def test_the_metadata_of_a_pair_become_columns():
    document = as_document(("Ada sang.", {"id": np.int64(7), "author": "Bo"}))
    assert document == Document("Ada sang.", id="7", columns={"id": 7, "author": "Bo"})
    assert type(document.columns["id"]) is int


@pytest.mark.parametrize(("item", "advice"), [(("Ada", 7), "must be a dict"), (None, "expected a string")])
def test_anything_else_is_refused(item, advice):
    with pytest.raises(TypeError, match=advice):
        as_document(item)
