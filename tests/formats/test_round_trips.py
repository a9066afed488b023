from dataclasses import replace

import pytest
from hypothesis import given, settings

from sanaphor import read, score_documents, write
from sanaphor.document import Document
from sanaphor.formats.conll import conll2012
from sanaphor.formats.registry import input_format, writer_for
from sanaphor.store.store import Store
from tests.formats.examples import CONLLU, parsed
from tests.samples import CONLL, documents, mubarak

WHOLE = ["turtle", "ntriples", "nquads", "trig", "jsonld", "rdfxml", "jsonl", "json"]


def written(name, *documents, **options):
    return "".join(writer_for(None, name, **options)(documents))


def through(name, *documents, **options):
    return list(input_format(None, name).parse(written(name, *documents, **options)))


@pytest.mark.parametrize("name", [name for name in WHOLE if name != "rdfxml"])
@settings(max_examples=15)
@given(documents())
def test_any_document_comes_back_whole(name, document):
    assert through(name, document, mubarak()) == [document, mubarak()]


@pytest.mark.parametrize("text", ["", " ", "\r\n", " <a> & ]]> \r\n\t\x85🎻 "])
def test_xml_keeps_every_space(text):
    assert [document.text for document in through("rdfxml", Document(text))] == [text]


@pytest.mark.parametrize("nif", ["2.0", "2.1"])
@pytest.mark.parametrize("name", WHOLE)
def test_all_that_an_input_gave_comes_back(name, nif):
    first, (again,) = parsed(), through(name, parsed(), nif=nif)
    assert again == first
    assert (again.tokens, again.paragraphs, again.hyperlinks) == (
        first.tokens,
        first.paragraphs,
        first.hyperlinks,
    )
    assert written("conllu", again) == written("conllu", first)
    assert written("conll", *through(name, *conll2012.read(CONLL))) == CONLL
    assert through(name) == []


def test_the_store_keeps_tokens_and_columns(tmp_path):
    with Store.open_or_create(tmp_path) as store:
        stored = store.get(store.add(parsed()))
    assert (stored, stored.tokens) == (parsed(), parsed().tokens)


@pytest.mark.parametrize("name", ["turtle", "jsonl"])
def test_tokens_that_were_not_given_are_written_only_on_request(name):
    found = replace(parsed(), token_source="")
    assert through(name, found)[0].tokens == ()
    assert through(name, found, words=True)[0].tokens == found.tokens


def test_conllu_keeps_every_line_of_its_own():
    assert sorted(written("conllu", parsed()).split("\n")) == sorted(CONLLU.split("\n"))


@pytest.fixture(scope="module")
def dcoref(data):
    """The key and the response, for the shortest articles. benchmarks/formats.py scores them all."""
    key = sorted(read(data / "wikicoref/key.conll"), key=lambda document: len(document.text))[:5]
    return key, [d for d in read(data / "wikicoref/dcoref.conll") if d.id in {k.id for k in key}]


@pytest.mark.parametrize("name", [*WHOLE, "conll", "conllu", "brat"])
def test_a_real_response_scores_the_same_afterwards(dcoref, tmp_path, name):
    key, response = dcoref
    write(response, tmp_path / "out", format=name)
    assert score_documents(key, read(tmp_path / "out", format=name)) == score_documents(key, response)
