from sanaphor import read
from tests.samples import CONLL


def test_conll_to_nif_keeps_the_document(run):
    assert run("convert", "story.conll", "-o", "story.ttl").status == 0
    assert list(read("story.ttl")) == list(read("story.conll"))


def test_from_a_pipe_to_a_pipe(run):
    assert run("convert", "-", "--from", "conll", "--to", "conll", stdin=CONLL).out == CONLL


def test_a_file_is_never_its_own_output(run, tmp_path):
    run("convert", "story.conll", "-o", str(tmp_path / "story.conll")).fails_with("also an input")
