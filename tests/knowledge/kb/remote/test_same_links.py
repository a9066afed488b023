"""An endpoint gives what a store gives that has loaded the same file."""

from pathlib import Path

import pytest
from rdflib import RDFS

from sanaphor import Sanaphor
from sanaphor.ingest.load.files import load
from sanaphor.vocabulary import DBR

TEXT = """\
Zoë Quillfeather left Canada for France. She joined Brindle & Vosk, and the company hired Tam O'Varnock.
O'Varnock said that he admired Michael Jordan. Zoe Quillfeather flew to Jordan and to Loopa."""


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """One with the upper classes and a single entity, and one that has loaded the endpoint's file as well."""
    folder = tmp_path_factory.mktemp("stores")
    france = folder / "france.nt"
    france.write_text(f'<{DBR.France}> <{RDFS.label}> "France"@en .')
    for name, files in {
        "small": [france],
        "loaded": [france, Path(__file__).with_name("dbpedia.ttl")],
    }.items():
        with Sanaphor(folder / name, starter=False) as nlp:
            load(nlp.store, files, source="dbpedia")
    return folder


def test_clusters_links_types_and_confidences_are_those_of_a_local_store(address, stores):
    with Sanaphor(kb=stores / "small", endpoint=address) as remote, Sanaphor(kb=stores / "loaded") as local:
        document = remote.annotate(TEXT)
        assert document.clusters == local.annotate(TEXT).clusters
    assert DBR["Zoë_Quillfeather"] in {cluster.entity for cluster in document.clusters}
