import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import rdflib
from fastapi import HTTPException
from SPARQLWrapper import CSV, JSON, POSTDIRECTLY, RDFXML, XML, SPARQLWrapper

from sanaphor.ingest.starter import unpacked_starter
from sanaphor.server.limits import Limits
from sanaphor.server.queries.pool import QueryPool
from sanaphor.server.queries.worker import ROW_TYPES, TRIPLE_TYPES, Query
from sanaphor.vocabulary import NIF
from tests.server.client import RUNAWAY, TEXT, assert_refused

NAMES = "SELECT DISTINCT ?text { ?m itsrdf:taIdentRef dbr:Hosni_Mubarak ; nif:anchorOf ?text } ORDER BY ?text"
OFFSETS = "CONSTRUCT WHERE { ?m nif:endIndex ?end }"
ONE = "urn:sanaphor:doc:one.txt"


def wrapper(server, query, format=JSON):
    client = SPARQLWrapper(server.address + "/sparql", returnFormat=format)
    client.setQuery(query)
    return client


def values(answer):
    return [term["value"] for row in answer["results"]["bindings"] for term in row.values()]


@pytest.mark.parametrize(("method", "direct"), [("GET", False), ("POST", False), ("POST", True)])
def test_sparqlwrapper_asks_in_each_way_of_the_protocol(server, method, direct):
    client = wrapper(server, NAMES)
    client.setMethod(method)
    if direct:
        client.setRequestMethod(POSTDIRECTLY)
    assert values(client.queryAndConvert()) == ["He", "Hosni Mubarak"]


def test_sparqlwrapper_reads_xml_csv_a_yes_and_a_graph(server):
    assert len(wrapper(server, NAMES, XML).queryAndConvert().getElementsByTagName("result")) == 2
    assert wrapper(server, NAMES, CSV).queryAndConvert() == b"text\r\nHe\r\nHosni Mubarak\r\n"
    assert wrapper(server, "ASK { dbr:Egypt ?p ?o }").queryAndConvert()["boolean"] is True
    graph = wrapper(server, OFFSETS, RDFXML).queryAndConvert()
    assert rdflib.Literal(13, datatype=rdflib.XSD.nonNegativeInteger) in set(
        graph.objects(None, NIF.endIndex)
    )


@pytest.mark.parametrize("media_type", [*ROW_TYPES, *TRIPLE_TYPES])
def test_the_answer_comes_in_the_type_that_is_accepted(server, media_type):
    reply = server.get("/sparql", media_type, query=NAMES if media_type in ROW_TYPES else OFFSETS)
    assert reply.status_code == 200 and reply.headers["Content-Type"].startswith(media_type)
    assert ("Hosni Mubarak" if media_type in ROW_TYPES else "offset_0_13") in reply.text


def test_a_type_that_cannot_hold_the_answer_is_refused(server):
    assert_refused(server.get("/sparql", "text/turtle", query=NAMES), 406, "text/csv")


def test_the_graphs_of_the_protocol_override_those_of_the_query(server):
    count = "SELECT (COUNT(*) AS ?n) FROM <urn:none> { ?context nif:isString ?text }"
    assert values(server.get("/sparql", query=count, **{"default-graph-uri": ONE}).json()) == ["1"]
    graphs = "SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }"
    assert values(server.get("/sparql", query=graphs, **{"named-graph-uri": ONE}).json()) == [ONE]
    everything = values(server.get("/sparql", query=graphs, **{"default-graph-uri": ""}).json())
    assert sum(graph.startswith("urn:sanaphor:doc:") for graph in everything) == 2


def test_a_formula_in_a_csv_cell_stays_text(server):
    assert server.get("/sparql", "text/csv", query='SELECT ("=1+1" AS ?x) {}').text == "x\r\n'=1+1\r\n"


def test_xml_gives_each_character_back_or_is_refused(server):
    rows = wrapper(server, r'SELECT ("a\r\nb" AS ?x) {}', XML).queryAndConvert()
    assert rows.getElementsByTagName("literal")[0].firstChild.data == "a\r\nb"
    assert_refused(server.get("/sparql", ROW_TYPES[1], query=r'SELECT ("\f" AS ?x) {}'), 400, "XML cannot")


def test_updates_are_refused_however_they_come(server):
    assert_refused(server.get("/sparql", query="CLEAR ALL"), 400, "read-only")
    assert_refused(server.call("POST", "/sparql", data={"update": "CLEAR ALL"}), 403, "read-only")
    assert_refused(server.post("/sparql", "CLEAR ALL", "application/sparql-update"), 403, "read-only")
    assert len(values(server.get("/sparql", query=NAMES).json())) == 2


def test_no_query_reaches_another_server(server):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        address = f"http://127.0.0.1:{other.server_port}/"
        service = f"SELECT * {{ SERVICE <{address}> {{ ?s ?p ?o }} }}"
        assert_refused(server.get("/sparql", query=service), 400, "SERVICE")
        assert_refused(server.get("/sparql", query=service, **{"default-graph-uri": ONE}), 400, "SERVICE")
        assert_refused(server.get("/sparql", query=f"LOAD <{address}>"), 400, "read-only")
        assert values(server.get("/sparql", query=f"SELECT * FROM <{address}> {{ ?s ?p ?o }}").json()) == []
        other.socket.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.socket.accept()


def test_a_bad_request_says_what_is_wrong(server):
    assert_refused(server.get("/sparql", query="SELECT ?x {"), 400, "line 1")
    assert_refused(server.get("/sparql"), 400, "no query")
    assert_refused(server.get("/sparql", query=["ASK {}", "ASK {}"]), 400, "give it once")
    assert_refused(server.post("/sparql", "ASK {}", "application/sparql-query", query="ASK {}"), 400, "two")
    assert_refused(server.post("/sparql", "ASK {}"), 415, "application/sparql-query")
    assert_refused(
        server.get("/sparql", query="ASK {}", **{"default-graph-uri": "a b"}), 400, "no absolute IRI"
    )


def test_an_answer_over_a_limit_is_refused_and_never_cut(strict_server):
    assert len(values(strict_server.get("/sparql", query="SELECT ?s { ?s ?p ?o } LIMIT 5").json())) == 5
    for query in ("SELECT ?s { ?s ?p ?o } LIMIT 6", "CONSTRUCT WHERE { ?s ?p ?o }"):
        assert_refused(strict_server.get("/sparql", query=query), 422, "more than 5 rows", "LIMIT")
    assert_refused(strict_server.get("/sparql", query=f"SELECT ('{'a' * 6000}' AS ?x) {{}}"), 422, "0.005 MB")


def test_a_runaway_query_is_stopped_while_others_are_answered(strict_server):
    with ThreadPoolExecutor() as threads:
        runaway = threads.submit(strict_server.get, "/sparql", query=RUNAWAY)
        while not runaway.done():
            assert strict_server.get("/sparql", query="ASK {}").json()["boolean"]
            assert strict_server.annotate(TEXT).mentions
            time.sleep(0.1)
    assert_refused(runaway.result(), 504, "after 1 s", "--query-seconds")
    assert strict_server.get("/sparql", query="ASK {}").json()["boolean"]


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_a_query_that_eats_memory_ends_only_its_own_process():
    doubling = " ".join(f"BIND (CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(29))
    pool = QueryPool(lambda: nullcontext(unpacked_starter()), Limits(query_megabytes=400))

    async def ask():
        with pytest.raises(HTTPException, match="more than 400 MB"):
            await pool.ask(Query(f"SELECT (STRLEN(?v29) AS ?n) {{ VALUES ?v0 {{ 'a' }} {doubling} }}"))
        _, answer = await pool.ask(Query("ASK {}"))
        await pool.close()
        return answer

    assert b"true" in asyncio.run(ask())
