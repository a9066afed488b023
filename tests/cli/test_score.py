import json
from pathlib import Path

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
