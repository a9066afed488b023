import re
from pathlib import Path

import pytest
from rdflib import RDFS, Graph

import sanaphor
from sanaphor.resources import ONTOLOGIES, QUERIES
from sanaphor.vocabulary import SANA


def test_a_mistyped_term_suggests_the_right_one():
    with pytest.raises(AttributeError, match="did you mean sana:inCluster"):
        _ = SANA.incluster


def test_any_column_is_a_term():
    assert SANA.column_author.endswith("#column_author")


def test_every_term_in_our_code_and_queries_is_declared():
    files = [*Path(sanaphor.__file__).parent.rglob("*.py"), *QUERIES.rglob("*.r[qu]")]
    used = {name for file in files for name in re.findall(r"sana:(\w+)", file.read_text("utf-8"))}
    assert len(used) > 100
    for name in used:
        SANA.term(name)


def test_every_term_of_the_working_graph_has_one_comment():
    graph = Graph()
    for file in ONTOLOGIES.glob("*.ttl"):
        graph.parse(file)
    terms = set(Graph().parse(ONTOLOGIES / "working-graph.ttl").subjects())
    assert {len(list(graph.objects(term, RDFS.comment))) for term in terms} == {1}
