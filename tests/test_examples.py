"""What the files in examples/ must do beyond the results that the manual shows."""

import runpy
import sys
from pathlib import Path

from sanaphor import Sanaphor

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_a_person_whom_the_kb_lacks_is_counted_across_documents(tmp_path):
    with Sanaphor(store=tmp_path / "db") as nlp:
        for text in ("Orla Penhale wrote a poem. She read it.", "Orla Penhale left.", "A man sang. He left."):
            nlp.add(nlp.annotate(text))
        rows = nlp.query((EXAMPLES / "top-people.rq").read_text(encoding="utf-8"))
    assert [[cell.toPython() for cell in row] for row in rows] == [["Orla Penhale", 3, 2]]


def test_the_search_takes_wrapped_lines_and_any_word(tmp_path, monkeypatch, capsys):
    (tmp_path / "a.txt").write_bytes(b"Barack\r\nObama spoke in Ottawa.\r\n\r\nHe didn't stay.\r\n")
    monkeypatch.setattr(sys, "argv", ["search.py", str(tmp_path), "Obama", "didn't", '"stay'])
    runpy.run_path(str(EXAMPLES / "search.py"), run_name="__main__")
    assert capsys.readouterr().out == "He didn't stay.\n"
