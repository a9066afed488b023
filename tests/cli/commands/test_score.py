import json
from pathlib import Path

import pytest

from tests.samples import CONLL


def test_the_table_and_the_json(run):
    Path("system.response").write_text(CONLL.replace("her\t(1)", "her\t-"), encoding="utf-8")
    table = [line.split() for line in run("score", "story.conll", "system.response").out.splitlines()]
    assert table[1] == ["MUC", "100.00", "50.00", "66.67"]
    scores = json.loads(run("score", "story.conll", "system.response", "--json").out)
    assert list(scores) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "conll"]
    assert list(scores["muc"]) == ["precision", "recall", "f1"]
    assert table[-1] == ["CoNLL", f"{scores['conll']:.2f}"]


def test_a_span_that_misses_its_anchor_is_named_and_left_out(run):
    turtle = run("convert", "story.conll").out
    Path("system.ttl").write_text(turtle.replace('anchorOf "her"', 'anchorOf "him"'), encoding="utf-8")
    outcome = run("score", "story.conll", "system.ttl", "--json")
    assert "'him'" in outcome.err and "#offset_31_34" in outcome.err
    assert json.loads(outcome.out)["muc"]["recall"] == 50


@pytest.mark.parametrize("side", ["key", "response"])
def test_a_bad_file_in_a_folder_is_named_and_the_rest_is_scored(run, side):
    for folder in map(Path, ("key", "response")):
        folder.mkdir()
        for name in "ab":
            (folder / f"{name}.conll").write_text(f"#begin document {name}\nAda (1)\nshe (1)\n#end document")
    Path(side, "b.conll").write_text("#begin document b\nAda (1\n#end document")
    outcome = run("score", "key", "response", "--json")
    assert (outcome.status, json.loads(outcome.out)["muc"]["f1"]) == (3, 100)
    assert f"{side}/b.conll" in outcome.err and "leave out 1 document" in outcome.err
    run("score", f"{side}/b.conll", "story.conll").fails_with("b.conll")


NIF_2_0_KEY = """
@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
<urn:gold#char=0,42> a nif:Context ; nif:isString "Portugal's president met Quillon in Spain." .
<urn:gold#char=0,8> nif:referenceContext <urn:gold#char=0,42> ; nif:beginIndex 0 ; nif:endIndex 8 ;
    nif:anchorOf "Portugal" ; itsrdf:taIdentRef <http://dbpedia.org/resource/Portugal> .
<urn:gold#char=25,32> nif:referenceContext <urn:gold#char=0,42> ; nif:beginIndex 25 ; nif:endIndex 32 ;
    nif:anchorOf "Quillon" ; itsrdf:taIdentRef <http://dbpedia.org/resource/Quillon_Example> .
<urn:gold#char=36,41> nif:referenceContext <urn:gold#char=0,42> ; nif:beginIndex 36 ; nif:endIndex 41 ;
    nif:anchorOf "Spain" ; itsrdf:taIdentRef <http://dbpedia.org/resource/Spain> .
"""


def test_links_from_raw_text_are_scored_against_a_nif_key(run):
    Path("key.ttl").write_text(NIF_2_0_KEY)
    run("annotate", "-", "-o", "system.ttl", stdin="Portugal's president met Quillon in Spain.")
    scores = json.loads(run("score", "key.ttl", "system.ttl", "--json").out)
    assert list(scores) == ["links"]
    assert (scores["links"]["precision"], round(scores["links"]["recall"])) == (100, 67)
