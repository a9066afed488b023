import doctest
from importlib import import_module

import pytest

from sanaphor import Sanaphor

TEXT = "Barack Obama visited Canada. He left. He left."
ABOUT = {
    "source": "a.txt",
    "original_text": "He left.",
    "start_index": 38,
    "end_index": 46,
    "entities": ["Barack Obama"],
    "links": ["http://dbpedia.org/resource/Barack_Obama"],
}


@pytest.fixture(scope="module")
def nlp():
    with Sanaphor() as nlp:
        yield nlp


def test_langchains_documents_go_in_and_come_out_as_chunks(nlp):
    documents = pytest.importorskip("langchain_core.documents")
    from sanaphor.integrations.langchain import SanaphorSplitter

    source = documents.Document(TEXT, id="7", metadata={"source": "a.txt"})
    annotated = nlp.annotate(source)
    assert (annotated.text, annotated.id, annotated.columns) == (TEXT, "7", {"source": "a.txt"})
    *_, last = SanaphorSplitter(nlp, size=10).transform_documents([source])
    assert last == documents.Document("Barack Obama left.", id="7#38", metadata=ABOUT)
    assert SanaphorSplitter(nlp, resolved=False).split_documents([source])[0].page_content == TEXT


def test_llama_indexs_documents_go_in_and_come_out_as_nodes(nlp):
    core = pytest.importorskip("llama_index.core")
    from llama_index.core.ingestion import IngestionPipeline

    from sanaphor.integrations.llama_index import SanaphorNodeParser

    source = core.Document(text=TEXT, id_="7", metadata={"source": "a.txt"})
    assert nlp.annotate(source).text == TEXT
    pipeline = IngestionPipeline(transformations=[SanaphorNodeParser(nlp, size=10)])
    *_, before, last = pipeline.run(documents=[source])
    assert (last.text, last.metadata, last.ref_doc_id) == ("Barack Obama left.", ABOUT, "7")
    assert (last.start_char_idx, last.prev_node.node_id) == (38, before.node_id)
    assert last.get_content("embed") == "source: a.txt\n\nBarack Obama left."


@pytest.mark.parametrize(
    ("name", "library"), [("langchain", "langchain_core"), ("llama_index", "llama_index")]
)
def test_the_example_gives_what_it_shows(nlp, name, library):
    pytest.importorskip(library)
    failed, attempted = doctest.testmod(
        import_module(f"sanaphor.integrations.{name}"), extraglobs={"nlp": nlp}
    )
    assert attempted and not failed
