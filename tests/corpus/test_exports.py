import csv
import io
import shutil

import networkx
import pytest

from sanaphor.cli import main
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.corpus.exports import graph_store, graphs
from sanaphor.knowledge.kb.remote.endpoint import Endpoint
from sanaphor.store.store import Store
from sanaphor.vocabulary import SANA
from tests.corpus.texts import add
from tests.knowledge.kb.remote.servers import running_virtuoso

ORLA, JAGO = (f"urn:sanaphor:entity:{name}" for name in ("orla-penhale", "jago-rowe"))
ODD = '=Jago "<R>"; \x07 & co'


def fill(corpus):
    add(corpus, "a", "[Orla Penhale]1 met [Jago Rowe]2. [She]1 paid [him]2.", roles={1: ("harbour master",)})
    add(corpus, "b", "[Orla Penhale]1 left.")
    corpus.rename_entity(JAGO, ODD)
    return corpus._directory


@pytest.mark.parametrize(
    ("format", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)]
)
def test_a_graph_file_has_the_identities_and_who_appears_with_whom(corpus, format, read):
    graph = read(io.BytesIO(graphs.as_graph_file(fill(corpus), format)))
    node = graph.nodes[ORLA]
    assert (node["label"], node["roles"], node["documents"]) == ("Orla Penhale", "harbour master", 2)
    assert graph.edges[ORLA, JAGO]["weight"] == 2 and graph.nodes[JAGO]["label"].startswith('=Jago "<R>"')


def test_every_end_of_neo4js_relationships_is_a_node(corpus):
    files = {name: list(csv.DictReader(lines)) for name, lines in graphs.as_neo4j_files(fill(corpus)).items()}
    assert {row["iri:ID"]: row[":LABEL"] for row in files["identities.csv"]} == dict.fromkeys(
        (ORLA, JAGO), "Identity;Person"
    )
    assert [tuple(row.values()) for row in files["appears_with.csv"]] == [
        (JAGO, ORLA, "2", "1", "APPEARS_WITH")
    ]
    documents = {row["iri:ID(Document)"] for row in files["documents.csv"]}
    assert {row[":END_ID(Document)"] for row in files["mentioned_in.csv"]} == documents


def test_no_cell_of_the_table_is_a_formula(corpus):
    assert [row["label"] for row in csv.DictReader(graphs.as_csv(fill(corpus).ranked()))] == [
        "Orla Penhale",
        f"'{ODD}",
    ]


def test_a_real_triple_store_gets_a_graph_for_each_document_and_the_identities(tmp_path, capsys, monkeypatch):
    if not shutil.which("virtuoso-t"):
        pytest.skip("Virtuoso is not installed: it is Debian's virtuoso-opensource-7-bin")
    monkeypatch.setattr(graph_store, "_TRIPLES_AT_ONCE", 5)
    with Store.open_or_create(tmp_path / "db") as store:
        fill(CorpusCalls(store))
    question = f"""SELECT ?g (COUNT(?m) AS ?n) {{
      GRAPH <{SANA.identities}> {{ ?c <{SANA.identity}> <{ORLA}> }} GRAPH ?g {{ ?m <{SANA.inCluster}> ?c }}
    }} GROUP BY ?g ORDER BY ?g"""
    with running_virtuoso(tmp_path, most_rows=100) as server:
        server.sql("DB.DBA.USER_CREATE('writer', 'p@ss'); GRANT SPARQL_UPDATE TO \"writer\";")

        def push(password):
            address = server.address.replace("//", f"//writer:{password}@") + "-graph-crud-auth"
            return main(["export", "--store", str(tmp_path / "db"), "--graph-store", address])

        assert push("wrong") == 1 and "401" in (error := capsys.readouterr().err) and "wrong" not in error
        assert push("p%40ss") == push("p%40ss") == 0
        rows = Endpoint(server.address).select(question)
        assert main(["documents", "remove", "b", "--store", str(tmp_path / "db")]) == push("p%40ss") == 0
        left = Endpoint(server.address).select("SELECT ?s { GRAPH <urn:sanaphor:doc:b> { ?s ?p ?o } }")
    assert [(row["g"]["value"][-1], row["n"]["value"]) for row in rows] == [("a", "2"), ("b", "1")]
    assert not left
