import pytest
from rdflib import RDFS, Literal
from rdflib.plugins.sparql import prepareQuery

from sanaphor.store.sparql.graph import read_only_graph
from sanaphor.vocabulary import DBR, NIF


def test_the_graph_is_the_union_with_plain_strings(store):
    graph = read_only_graph(store)
    assert graph.value(DBR.Egypt, RDFS.label) == Literal("Egypt", lang="en")
    assert Literal("He") in set(graph.objects(None, NIF.anchorOf))
    assert len(list(graph.subjects(NIF.anchorOf, Literal("He")))) == 2
    assert len(graph) == len(set(graph))
    assert "nif:anchorOf" in graph.serialize(format="turtle")


def test_queries_know_the_prefixes_and_take_bindings(store):
    query = "SELECT DISTINCT ?e ?text { ?m itsrdf:taIdentRef ?e ; nif:anchorOf ?text }"
    (row,) = read_only_graph(store).query(query, initBindings={"e": DBR.Egypt})
    assert row.text == Literal("Egypt")


def test_nothing_changes_the_graph(store):
    graph, before = read_only_graph(store), set(store.database)
    for change in (
        lambda: graph.add((DBR.A, RDFS.label, Literal("A"))),
        lambda: graph.remove((None, None, None)),
        lambda: graph.update("DELETE WHERE { ?s ?p ?o }"),
        lambda: graph.parse(data="<urn:a> <urn:b> <urn:c> .", format="nt"),
    ):
        with pytest.raises(PermissionError):
            change()
    assert set(store.database) == before


def test_no_query_falls_back_on_rdflibs_engine_which_reads_files(store, tmp_path):
    (tmp_path / "a.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    graph, query = read_only_graph(store), f"SELECT * FROM <{(tmp_path / 'a.ttl').as_uri()}> {{ ?s ?p ?o }}"
    assert list(graph.query(query, DEBUG=False)) == []
    with pytest.raises(TypeError, match="as text"):
        graph.query(prepareQuery(query))


def test_a_closed_store_is_an_error_not_an_empty_graph(store):
    graph = read_only_graph(store)
    store.close()
    with pytest.raises(ValueError, match="closed"):
        list(graph)
