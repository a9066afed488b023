"""A full disk, a read-only folder, Ctrl-C, a kill: a clear message or a right result."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from io import FileIO, TextIOWrapper
from pathlib import Path

import psutil
import pytest

from sanaphor import Document
from sanaphor.cli import main
from sanaphor.store import lock
from sanaphor.store.store import Store
from tests.ingest.load.dump_lines import label, link

resource = pytest.importorskip("resource")

COMMAND = [sys.executable, "-m", "sanaphor"]
ROOT = Path(__file__).parents[2]


@contextmanager
def files_limited_to(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def noise(size):
    return random.Random(size).randbytes(size // 2).hex()


def test_a_full_disk_leaves_the_old_output(run):
    Path("long.txt").write_text(noise(400_000))
    Path("out.ttl").write_text("old")
    before = names()
    with files_limited_to(200_000):
        run("convert", "long.txt", "-o", "out.ttl").fails_with("free space")
    assert (names(), Path("out.ttl").read_text()) == (before, "old")


def test_a_full_disk_leaves_the_store_whole(run, stored):
    Path("long.txt").write_text(noise(400_000))
    run("convert", "long.txt", "story.conll", "-o", "both.ttl")
    before = stored()
    with files_limited_to(200_000):
        run("documents", "add", "both.ttl", "--store", "db").fails_with("free space")
        run("documents", "add", "both.ttl", "--store", "new", "--no-starter").fails_with("free space")
    assert stored() == before and not Path("new").exists()
    assert run("documents", "add", "both.ttl", "--store", "db").status == 0


@pytest.mark.parametrize("line", [label, link], ids=["in the store", "in the journal"])
def test_a_full_disk_is_no_fault_of_the_dump(run, line):
    Path("dump.nt").write_text("".join(line(f"T{size}", noise(size)) for size in range(40_000, 40_040)))
    with files_limited_to(1_000_000):
        outcome = run("kb", "load", "dump.nt", "--store", "db")
    outcome.fails_with("free")
    assert "damaged" not in outcome.err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_standard_output_is_one_line(run):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "convert", "a.txt"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "No space left" in done.stderr


def test_a_read_only_store_can_be_read_and_copied_and_nothing_is_written(run):
    # Root heeds permissions only once it has given up this capability.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if unprivileged and not shutil.which("setpriv"):
        pytest.skip("root cannot give up its privileges without setpriv")
    script = """
from pathlib import Path
from sanaphor.cli import main
from sanaphor.store.store import Store
Store.open_or_create(Path("copy"), lambda: Path("db/oxigraph")).close()
for command in (
    "documents list --store db",
    "documents remove one.txt --store db",
    "documents add story.conll --store shut/new --no-starter",
    "convert a.txt -o shut/a.ttl",
    "kb info",
):
    main(command.split())
"""
    Path("shut").mkdir()
    for path in (Path("shut"), Path("db"), *Path("db").rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)
    environment = os.environ | {"SANAPHOR_CACHE": "shut/cache"}
    done = subprocess.run(
        [*unprivileged, sys.executable, "-c", script], capture_output=True, text=True, env=environment
    )
    assert "one.txt" in done.stdout and Path("copy/sanaphor.json").is_file()
    hints = [
        "db cannot be opened for writing",
        "shut/new: Permission",
        "shut/a.ttl: Permission",
        "SANAPHOR_CACHE",
    ]
    for hint, line in zip(hints, done.stderr.splitlines(), strict=True):
        assert line.startswith("error: ") and hint in line


def test_a_damaged_store_is_one_line(run):
    with Store.open(Path("db"), write=True) as store:
        store.add(Document(noise(400_000)))
    table = max(Path("db/oxigraph").glob("*.sst"), key=lambda file: file.stat().st_size)
    with table.open("rb+") as file:
        file.seek(200_000)
        file.write(bytes(20))
    run("export", "--store", "db").fails_with("damaged", "backup")
    table.unlink()
    run("export", "--store", "db").fails_with("cannot be opened", "backup")


def test_a_second_writer_and_a_reader_are_told_to_wait(run, stored, monkeypatch):
    monkeypatch.setattr(lock, "_WAIT_SECONDS", 0.01)
    with Store.open(Path("db"), write=True):
        run("documents", "remove", "one.txt", "--store", "db").fails_with("locked", "try again")
        run("export", "--store", "db", "-o", "out.ttl").fails_with("locked", "try again")
    assert len(stored()) == 2 and not Path("out.ttl").exists()


def test_ctrl_c_stops_a_runaway_query(run):
    query = "SELECT (COUNT(*) AS ?n) {" + "".join(f"?s{n} ?p{n} ?o{n} . " for n in range(7)) + "}"
    with psutil.Popen([*COMMAND, "query", query, "--store", "db"], stderr=subprocess.PIPE) as process:
        try:
            while not any(file.path.endswith(".sst") for file in process.open_files()):
                time.sleep(0.05)
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -signal.SIGINT)
        finally:
            if process.is_running():
                process.kill()


def test_ctrl_c_leaves_no_output_file(run):
    Path("halt.py").write_text("def link(document):\n    raise KeyboardInterrupt\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path.cwd())
        outcome = run("annotate", "a.txt", "--kb", "db", "--linker", "halt:link", "-o", "db.ttl")
    assert (outcome.status, outcome.err) == (130, "")
    assert not [name for name in names() if name.endswith((".ttl", ".partial"))]


def test_after_a_kill_the_store_opens_and_a_rerun_finishes():
    command = [sys.executable, "-m", "benchmarks.kills", "--small", "--kills", "4", "--seed", "1"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("| 0 |\n")) == (0, 5), done.stderr


@pytest.mark.parametrize("linker", ["os:getcwd", "os:rename", "os:sep"])
def test_a_function_that_is_no_linker_is_one_line(run, linker):
    run("annotate", "a.txt", "--linker", linker).fails_with(linker, "Document")


@pytest.mark.parametrize(
    "arguments",
    [
        "story.conll -o soft.conll",
        "soft.conll -o story.conll",
        "story.conll -o hard.conll",
        "story.conll -o here/story.conll",
        ". -o story.conll",
        "brat/a.ann -o brat/a.txt",
        "brat/a.ann -o here/brat --to brat",
        "brat/a.ann -o linked --to brat",
    ],
)
def test_no_output_overwrites_its_input(run, arguments):
    Path("soft.conll").symlink_to("story.conll")
    Path("hard.conll").hardlink_to("story.conll")
    Path("here").symlink_to(".")
    run("convert", "a.txt", "-o", "brat", "--to", "brat")
    Path("linked").mkdir()
    Path("linked/a.ann").symlink_to("../brat/a.ann")
    run("convert", *arguments.split()).fails_with("would be overwritten")


def test_no_output_overwrites_standard_input(run, monkeypatch, capsys):
    with Path("a.txt").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert main(["convert", "-", "-o", "a.txt"]) == 1
    assert "would be overwritten" in capsys.readouterr().err


def test_shards_do_not_go_into_a_store(run):
    run("annotate", "a.txt", "--to", "shards", "-o", "db/loading").fails_with("inside the store")


def test_a_failed_run_with_workers_leaves_no_new_store(run):
    arguments = ("--store", "new", "--no-starter", "--jobs", "1", "--model", "missing")
    run("annotate", "a.txt", *arguments).fails_with("missing")
    assert not Path("new").exists()


def test_a_closed_pipe_does_not_undo_a_run_silently(run, stored, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with TextIOWrapper(FileIO(writer, "w")) as closed, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", closed)
        outcome = run("annotate", "a.txt", "--store", "db", "--to", "turtle")
    outcome.fails_with("nothing is stored")
    assert "a.txt" not in stored()
