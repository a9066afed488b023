"""What can be done is done, the rest is named, and what is stored already is skipped."""

from pathlib import Path

import pytest

from sanaphor import read
from sanaphor.files.parsing import Parser

BAD = {
    "metadata.json": b'{"version": 1}',
    "labels.csv": b"file,label\na.txt,1\n",
    "photo": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "latin.txt": b"Zo\xeb sang.",
    "cut.pdf": b"%PDF-1.4\n1 0 obj",
    "old.doc": b"",
}


@pytest.fixture
def annotate(run):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Ada sang.")
    Path("in/rows.csv").write_text("text\nBo left.\nLi stayed.\n")
    return lambda *more: run("annotate", "in", "--store", "db", *more)


def test_each_bad_file_in_a_folder_is_named_and_the_rest_is_done(annotate, run, stored):
    for name, content in (BAD | {"~$lock.docx": b"x"}).items():
        Path("in", name).write_bytes(content)
    for outcome in (annotate(), annotate(), run("convert", "in", "-o", "out.jsonl")):
        assert outcome.status == 3 and "lock" not in outcome.err
        assert all(f"left out: in/{name}: " in outcome.err for name in BAD)
    assert len(stored()) == 2 + 3 and len(list(read("out.jsonl"))) == 3


def test_a_bad_file_that_is_named_changes_nothing(annotate, stored):
    Path("in/latin.txt").write_bytes(BAD["latin.txt"])
    annotate("in/latin.txt").fails_with("latin.txt", "--encoding")
    assert len(stored()) == 2


def test_a_folder_of_only_bad_files_leaves_the_output_as_it_was(run):
    Path("in").mkdir()
    Path("in/latin.txt").write_bytes(BAD["latin.txt"])
    Path("out.ttl").write_text("old")
    assert run("convert", "in", "-o", "out.ttl").status == 1 and Path("out.ttl").read_text() == "old"


def test_a_bad_row_is_named_on_every_run(run, stored):
    Path("a.jsonl").write_text('{"text": "Ada sang."}\n{"text": "\\ud83d"}\n')
    for _ in range(2):
        outcome = run("annotate", "a.jsonl", "--store", "db")
        assert outcome.status == 3 and "a.jsonl: line 2" in outcome.err
    assert "a.jsonl/1" in stored()


def test_a_rerun_parses_no_unchanged_file(annotate, monkeypatch):
    assert annotate().err == "Stored 3 documents in db.\n"
    monkeypatch.delattr(Parser, "documents")
    outcome = annotate()
    assert (outcome.status, outcome.err) == (0, "Stored 0 documents in db. Skipped 3 that it held already.\n")


def test_a_rerun_does_only_what_is_new_or_gone(annotate, run, stored):
    annotate()
    Path("in/b.txt").write_text("Eve came.")
    Path("in/rows.csv").write_text("text\nBo left.\nLi stayed.\nTom went.\n")
    assert "Stored 2 documents in db. Skipped 3" in annotate().err
    run("documents", "remove", "in/rows.csv/2", "--store", "db")
    assert "Stored 1 document in db. Skipped 4" in annotate().err
    assert "Stored 0 documents" in annotate().err and stored()["in/rows.csv/2"].text == "Li stayed."


@pytest.mark.parametrize("setting", ["--rules=none", "--min-confidence=0.9", "--words"])
def test_other_settings_do_everything_again(annotate, setting):
    annotate()
    assert annotate(setting).err.endswith("Stored 3 documents in db.\n")


def test_a_document_that_was_reannotated_in_another_way_is_done_again(annotate, run):
    annotate()
    run("documents", "reannotate", "in/a.txt", "--rules", "none", "--store", "db")
    assert "Stored 1 document in db. Skipped 2" in annotate().err


def test_an_edited_file_is_named_until_it_may_be_replaced(annotate, stored):
    annotate()
    Path("in/a.txt").write_text("Ada left.")
    outcome = annotate()
    assert outcome.status == 3 and "in/a.txt" in outcome.err and "--replace" in outcome.err
    assert "Stored 1 document in db. Skipped 2" in annotate("--replace").err
    assert stored()["in/a.txt"].text == "Ada left."


def test_an_output_gets_the_stored_documents_too(annotate):
    annotate()
    annotate("-o", "out.jsonl")
    assert len(list(read("out.jsonl"))) == 3
