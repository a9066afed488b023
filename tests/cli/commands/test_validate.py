from pathlib import Path

import pytest

from sanaphor import write
from tests.samples import conversation, mubarak


def test_our_own_nif_and_a_sound_store_pass(run):
    Path("out").mkdir()
    write(conversation(), "out/a.nq.gz")
    write(mubarak(), "out/b.ttl", nif="2.0")
    outcome = run("validate", "out", "db")
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "Found no problem in 1 store and 2 files.\n")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('nif:anchorOf "Egypt"', 'nif:anchorOf "Cairo"', "#offset_19_24> says 'Cairo'"),
        ("0.97", "1.97", "itsrdf:taConfidence '1.97'"),
        ("doc:offset_19_24", "doc:offset_19_25", "#offset_19_25>: The IRI must end in"),
        ("nif:isString", "nif:isString nif:isString", "not valid Turtle"),
    ],
)
def test_each_problem_is_a_line(run, old, new, problem):
    write(mubarak(), "a.ttl")
    outcome = run("validate", "-", stdin=Path("a.ttl").read_text().replace(old, new))
    assert outcome.status == 1 and problem in outcome.out, outcome.out
    assert all(line.startswith("standard input: ") for line in outcome.out.splitlines())


def test_a_damaged_store_fails(run):
    table = max(Path("db").rglob("*.sst"), key=lambda file: file.stat().st_size)
    with table.open("rb+") as file:
        file.write(bytes(200))
    outcome = run("validate", "db")
    assert outcome.status == 1 and outcome.out.startswith("db: ")


def test_a_file_that_is_no_nif_is_refused(run):
    run("validate", "a.txt").fails_with("a.txt", "no NIF")
