from pathlib import Path

import pytest

from sanaphor import read
from sanaphor.formats import nif
from sanaphor.formats.conll import conll2012
from sanaphor.store import lock
from sanaphor.store.store import Store


def test_a_pipe_gets_turtle_and_nothing_else(run):
    outcome = run("annotate", "-", "--kb", "db", stdin="🎻 Ada King sang.\r\nShe left.")
    (document,) = nif.read(outcome.out)
    assert (outcome.status, outcome.err) == (0, "")
    assert document.text == "🎻 Ada King sang.\r\nShe left."
    assert document.sentences and document.versions.kb == "empty"


def test_the_file_and_the_store_get_the_same_and_a_rerun_changes_neither(run, stored):
    for name in ("first.ttl", "second.ttl"):
        outcome = run("annotate", "a.txt", "story.conll", "--store", "db", "-o", name)
        assert (outcome.status, outcome.out, outcome.err) == (0, "", "Stored 2 documents in db.\n")
    assert Path("first.ttl").read_bytes() == Path("second.ttl").read_bytes()
    assert len(stored()) == 4
    assert all(document in stored().values() for document in read("first.ttl"))


def test_a_new_store_starts_as_the_starter_kb_unless_told_not_to(run, stored):
    run("annotate", "a.txt", "--store", "full")
    run("annotate", "a.txt", "--store", "bare", "--no-starter")
    answers = [run("query", "ASK { dbr:Canada ?p ?o }", "--store", name).out for name in ("full", "bare")]
    assert answers == ["true\n", "false\n"]
    assert stored("full")["a.txt"].versions.kb.startswith("starter-")


def test_kb_stores_nothing(run, stored):
    assert run("annotate", "a.txt", "--kb", "db").status == 0
    assert list(stored()) == ["one.txt", "two.txt"]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_a_blank_text_is_a_document_with_no_mentions(run, stored, text):
    Path("blank.txt").write_text(text)
    run("annotate", "blank.txt", "--store", "db")
    assert (stored()["blank.txt"].text, stored()["blank.txt"].clusters) == (text, ())


def test_given_clusters_are_kept_unless_recluster_is_asked(run):
    (given,) = read("story.conll")
    (kept,) = conll2012.read(
        run("annotate", "story.conll", "--kb", "db", "--rules", "none", "--to", "conll").out
    )
    assert (kept.words, kept.clusters) == (given.words, given.clusters)
    (fresh,) = nif.read(run("annotate", "story.conll", "--kb", "db", "--recluster").out)
    assert not any(mention.given_cluster for mention in fresh.mentions)


def test_a_store_inside_the_input_folder_is_no_input(run, stored):
    assert run("annotate", ".", "--store", "db").err == "Stored 2 documents in db.\n"


def test_a_changed_text_needs_replace(run, stored):
    before = stored()
    Path("one.txt").write_text("Another text.")
    run("annotate", "a.txt", "one.txt", "--store", "db").fails_with("one.txt", "--replace")
    assert stored() == before
    run("annotate", "one.txt", "--store", "db", "--replace")
    assert stored()["one.txt"].text == "Another text."


@pytest.mark.parametrize("store", ["db", "new"])
@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["missing.txt"], ["missing.txt", "no such file"]),
        (["latin.txt"], ["latin.txt", "--encoding"]),
        (["huge.txt"], ["huge.txt"]),
        (["-o", "a.txt", "--to", "turtle"], ["also an input"]),
        (["-o", "out.pdf"], ["--to"]),
        (["-o", "missing/out.ttl"], ["no folder missing"]),
        (["--rules", "bogus"], ["bogus"]),
        (["--model", "missing"], ["missing"]),
        (["--base", "not an IRI"], ["absolute IRI"]),
        (["--kb", "db"], ["not both"]),
    ],
)
def test_bad_input_leaves_the_store_and_the_folder_as_they_were(run, stored, store, arguments, phrases):
    Path("latin.txt").write_bytes("Zoë sang.".encode("latin-1"))
    if "huge.txt" in arguments:
        Path("huge.txt").write_text("a " * 10_000_000)
    before = stored(), sorted(Path().iterdir())
    run("annotate", "a.txt", *arguments, "--store", store, "--no-starter").fails_with(*phrases)
    assert (stored(), sorted(Path().iterdir())) == before


def test_a_locked_store_and_a_folder_that_is_no_store(run, monkeypatch):
    monkeypatch.setattr(lock, "_WAIT_SECONDS", 0.01)
    with Store.open(Path("db"), write=True):
        run("annotate", "a.txt", "--store", "db").fails_with("locked", "try again")
    run("annotate", "a.txt", "--store", ".").fails_with("not a Sanaphor store")


def test_a_tables_columns_can_be_queried_and_exported(run):
    Path("posts.csv").write_text("text,author,first seen\nAda sang.,Bo,1843-07-10\nBo left.,Li,1852-11-27\n")
    run("annotate", "posts.csv", "--store", "db")
    query = (
        'SELECT ?who { ?d sana:column_author ?who ; sana:column_first-20seen ?day FILTER (?day > "1850") }'
    )
    assert run("query", query, "--store", "db", "--to", "csv").out.split() == ["who", "Li"]
    assert '"author": "Bo"' in run("export", "posts.csv/1", "--store", "db", "--to", "jsonl").out


def test_the_store_holds_the_words_that_were_given_or_asked_for(run):
    run("annotate", "story.conll", "--rules", "none", "--store", "db")
    run("annotate", "a.txt", "--words", "--store", "db")
    exported = run("export", "a.txt", "story.conll/(story); part 000", "--store", "db", "--to", "conll").out
    assert [len(document.tokens) for document in conll2012.read(exported)] == [7, 9]


def test_resolved_text_follows_the_clusters(run):
    resolved = run("annotate", "story.conll", "--kb", "db", "--rules", "none", "--to", "resolved").out
    assert resolved == "Ada King met Zoë .\nAda King thanked Zoë .\n"
