from pathlib import Path

import pytest

QUERY = "SELECT DISTINCT ?t { ?m itsrdf:taIdentRef dbr:Hosni_Mubarak ; nif:anchorOf ?t } ORDER BY ?t"


def test_a_query_from_an_argument_a_file_or_a_pipe(run):
    Path("q.rq").write_text(QUERY, encoding="utf-8-sig")
    for arguments in ([QUERY], ["--file", "q.rq"], ["-"]):
        assert run("query", *arguments, "--store", "db", stdin=QUERY).out == '?t\n"He"\n"Hosni Mubarak"\n'


def test_an_example_as_csv(run):
    out = run("query", "--example", "unlinked-names", "--store", "db", "--to", "csv").out
    assert out == "name,mentions,documents\r\nZed Quux,2,2\r\n"


def test_a_table_in_a_pipe_has_no_colour(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = run("query", QUERY, "--store", "db", "--to", "table").out
    assert "Hosni Mubarak" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["SELECT ?t {"], "line 1"),
        (["DROP ALL"], "read-only"),
        (["--example", "bogus"], "most-mentioned"),
        (["--file", "missing.rq"], "missing.rq"),
        ([], "give one query"),
        ([QUERY, "--example", "people"], "give one query"),
        ([QUERY, "--store", "missing"], "there is no store"),
    ],
)
def test_a_bad_query_gets_one_line(run, arguments, phrase):
    run("query", "--store", "db", *arguments).fails_with(phrase)
    assert not Path("missing").exists()


def test_a_mistyped_term_gets_a_warning(run):
    outcome = run("query", "ASK { ?q sana:spokenby ?x ; sana:inCluster ?y }", "--store", "db")
    assert outcome.status == 0 and outcome.err.count("warning") == 1
    assert "did you mean sana:spokenBy?" in outcome.err
