import csv
import json

import pyoxigraph as ox
import pytest
from rich.console import Console

from sanaphor.views.answers import answer_table, answer_text


def text(query, format):
    return "".join(answer_text(ox.Store().query(query), format))


def test_a_csv_cell_never_becomes_a_formula_and_numbers_stay_numbers():
    query = r'SELECT ?v { VALUES ?v { "=1+1" "@x" "-A1" "+1+1" -5 "a,\"b\"\nc" <urn:x> } }'
    cells = [cell for (cell,) in csv.reader(text(query, "csv").splitlines(keepends=True))]
    assert cells == ["v", "'=1+1", "'@x", "'-A1", "'+1+1", "-5", 'a,"b"\nc', "urn:x"]


def test_the_standard_formats():
    query = 'SELECT ?v ?unbound { BIND("é" AS ?v) }'
    assert text(query, "tsv") == '?v\t?unbound\n"é"\t\n'
    assert json.loads(text(query, "json"))["results"]["bindings"] == [
        {"v": {"type": "literal", "value": "é"}}
    ]
    assert text("ASK {}", "tsv") == "true\n"


def test_triples_are_the_same_turtle_every_time():
    (turtle,) = {text("CONSTRUCT { <urn:a> <urn:b> 2, 1 } {}", "turtle") for _ in range(5)}
    assert turtle.endswith("\n\n<urn:a> <urn:b> 1 , 2 .\n")


@pytest.mark.parametrize(("query", "format"), [("SELECT * {}", "turtle"), ("DESCRIBE <urn:a>", "csv")])
def test_a_format_that_cannot_hold_the_answer_is_refused(query, format):
    with pytest.raises(ValueError, match="use --to"):
        text(query, format)


def test_a_table_abbreviates_iris_and_shows_text_as_text():
    answer = ox.Store().query(
        r'SELECT * { VALUES ?v { <http://dbpedia.org/resource/Ada> "[red]\u001B[2J" } }'
    )
    console = Console(force_terminal=False)
    with console.capture() as captured:
        console.print(answer_table(answer))
    assert captured.get().split()[-2:] == ["dbr:Ada", "[red]\ufffd[2J"]


def test_a_formula_in_tsv_is_text_to_a_spreadsheet_and_unchanged_to_a_parser():
    rows = ox.Store().query('SELECT * { VALUES ?a { "=1+1" "@a"@en "-5" "a\\t=1" -7 } }')
    tsv = "".join(answer_text(rows, "tsv"))
    assert tsv.split("\n")[1:4] == ['"\\u003D1+1"', '"\\u0040a"@en', '"-5"']
    again = ox.parse_query_results(tsv, ox.QueryResultsFormat.TSV)
    assert [row["a"].value for row in again] == ["=1+1", "@a", "-5", "a\t=1", "-7"]
