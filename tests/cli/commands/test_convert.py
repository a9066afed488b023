import re

from sanaphor import read
from sanaphor.formats.registry import FORMATS
from tests.samples import CONLL


def test_conll_to_nif_keeps_the_document(run):
    assert run("convert", "story.conll", "-o", "story.ttl").status == 0
    assert list(read("story.ttl")) == list(read("story.conll"))


def test_from_a_pipe_to_a_pipe(run):
    assert run("convert", "-", "--from", "conll", "--to", "conll", stdin=CONLL).out == CONLL


def test_a_file_is_never_its_own_output(run, tmp_path):
    run("convert", "story.conll", "-o", str(tmp_path / "story.conll")).fails_with("also an input")


def test_a_tables_columns_can_be_named_and_become_triples(run, tmp_path):
    (tmp_path / "a.csv").write_text("url;body;date\nu1;Ada sang.;1843-07-10\n")
    run("convert", "a.csv").fails_with("a.csv", "'body'", "--text-column")
    turtle = run("convert", "a.csv", "--text-column", "body", "--id-column", "url", "--nif", "2.0").out
    assert "<urn:sanaphor:doc:a.csv/u1#char=0,9>" in turtle and 'sana:column_date "1843-07-10"' in turtle


def test_help_names_every_format(run):
    words = set(re.findall(r"\w+", run("convert", "--help").out))
    assert {entry.name for entry in FORMATS} <= words
