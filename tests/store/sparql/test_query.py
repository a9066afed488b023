from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from rdflib import XSD, Literal, URIRef

from sanaphor.corpus.directory import Directory
from sanaphor.document import Document, Kind, Mention, Speech
from sanaphor.store.sparql.examples import example_queries
from sanaphor.store.sparql.query import run_query
from sanaphor.store.sparql.rows import to_result
from sanaphor.store.summary import summarize_documents
from sanaphor.vocabulary import DBR


def rows(store, sparql, **options):
    return [tuple(map(str, row)) for row in to_result(run_query(store.database, sparql, **options))]


@pytest.fixture(scope="module")
def endpoint():
    """A server on loopback that notes each request."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.path)
            self.send_error(404)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


def test_a_query_joins_the_documents_with_the_kb(store):
    found = rows(store, "SELECT ?text ?label { ?m itsrdf:taIdentRef/rdfs:label ?label ; nif:anchorOf ?text }")
    assert found == [("Egypt", "Egypt")] * 2


def test_from_narrows_a_query_to_one_document(store):
    query = "SELECT ?m {} {{ ?m itsrdf:taIdentRef dbr:Egypt }} # from here"
    assert len(rows(store, query.format(""))) == 2
    assert len(rows(store, query.format("FROM <urn:sanaphor:doc:a.txt>"))) == 1


def test_a_bound_value_stays_text(store):
    query = "SELECT ?text { ?m nif:anchorOf ?text }"
    assert rows(store, query, bindings={"text": "He"}) == [("He",)] * 2
    assert rows(store, query, bindings={"text": '" } #'}) == []


def test_constructed_offsets_have_the_type_that_nif_demands(store):
    graph = to_result(run_query(store.database, "CONSTRUCT WHERE { ?m nif:beginIndex 26 }")).graph
    assert set(graph.objects()) == {Literal("26", datatype=XSD.nonNegativeInteger)}


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?s ?p ?o.service silent<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> ASK { FILTER EXISTS { SeRvIcE # remark\n :x { ?s ?p ?o } } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_a_query_never_reaches_the_network(store, endpoint, query):
    address, requests = endpoint
    with pytest.raises(ValueError):
        rows(store, query.replace("URL", address))
    assert requests == []


def test_from_fetches_nothing(store, endpoint, tmp_path):
    address, requests = endpoint
    (tmp_path / "a.nt").write_text("<urn:a> <urn:b> <urn:c> .")
    for source in (address, (tmp_path / "a.nt").as_uri()):
        assert rows(store, f"SELECT * FROM <{source}> {{ ?s ?p ?o }}") == []
    assert requests == []


def test_the_word_service_is_fine_where_it_is_no_keyword(store):
    query = (
        'SELECT ?service ?Service { BIND(dbr:Secret_Service AS ?service) BIND("SERVICE <x>" AS ?Service) }'
    )
    assert rows(store, query) == [(str(DBR.Secret_Service), "SERVICE <x>")]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * {\n ?s ?p }", "line 2, column"),
        ("SELECT * { ?s wdt:P31 ?o }", "PREFIX wdt:"),
        ("SELECT * { ?s :serves ?o }", "PREFIX :"),
        ("PREFIX : <urn:x:> SELECT * { ?s :serves 'at: 9' ", "check the brackets"),
        ("SELECT * { ?s fb:people.person.gender ?o }", "as a full IRI"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "GROUP BY"),
        ("DELETE WHERE { ?s ?p ?o }", "read-only"),
        ("SELECT * { SERVICE ?x { ?s ?p ?o } }", "uses SERVICE"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "cannot be run"),
        ("", "not valid SPARQL"),
    ],
)
def test_a_bad_query_gets_one_short_line(store, query, message):
    with pytest.raises(ValueError, match=message) as error:
        rows(store, query)
    assert "\n" not in str(error.value) and len(str(error.value)) < 200


def test_the_summary_counts_each_documents_mentions_clusters_and_entities(store):
    summary = [tuple(map(str, row)) for row in to_result(summarize_documents(store.database))]
    assert summary == [(f"urn:sanaphor:doc:{name}.txt", "43", "4", "3", "2") for name in "ab"]


MUBARAK, EGYPT, A = str(DBR.Hosni_Mubarak), str(DBR.Egypt), "urn:sanaphor:doc:a.txt"
FIRST_ROWS = {
    "decisions": (A, "default/attach/pronoun", "Hosni Mubarak", "He", "it agrees"),
    "doubtful-links": ("0.5", "Egypt", EGYPT, "Egypt", "Hosni Mubarak left Egypt."),
    "mentioned-together": ("Egypt", "Hosni Mubarak", "2"),
    "most-mentioned": ("Hosni Mubarak", MUBARAK, "5", "2", "3"),
    "other-names": ("Egypt", "2", "Egypt | the country"),
    "people": ("Hosni Mubarak", MUBARAK, "3", ""),
    "politicians": ("Hosni Mubarak", "He", "He met Zed Quux."),
    "pronouns": (A, "26", "He", "Hosni Mubarak", "He met Zed Quux."),
    "quotations": ("Hosni Mubarak", "Go.", "urn:said", "15"),
    "sentences-about": ("Hosni Mubarak", "Hosni Mubarak left Egypt.", A, "0"),
    "unlinked-names": ("Zed Quux", "2", "2"),
}


@pytest.mark.parametrize("name", example_queries())
def test_each_example_answers_its_question(store, name):
    country = Mention(0, 11, "the country", Kind.DESCRIPTION, DBR.Egypt)
    store.add(Document("the country").grouped([[country]]))
    speaker = Mention(0, 13, "Hosni Mubarak", Kind.NAME, DBR.Hosni_Mubarak)
    said = Document("Hosni Mubarak: Go.", URIRef("urn:said"), speech=(Speech(15, 18, speaker=speaker.span),))
    store.add(said.grouped([[speaker]]))
    Directory(store)
    assert rows(store, example_queries()[name])[0] == FIRST_ROWS[name]


def test_a_query_nested_deep_enough_to_crash_the_parser_is_refused(store):
    with pytest.raises(ValueError, match="nests more than"):
        run_query(store.database, "ASK " + "{" * 50_000 + "}" * 50_000)
