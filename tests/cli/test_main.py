import os
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.samples import CONLL

COMMAND = [sys.executable, "-m", "sanaphor"]


def test_help_imports_nothing_heavy():
    script = "import sys, sanaphor.cli; sanaphor.cli.main([]); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "annotate" in done.stdout
    assert not {"rdflib", "numpy", "onnxruntime", "pyoxigraph", "rich"} & set(done.stderr.split())


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["anotate"], "'sanaphor --help'"),
        (["query", "ASK {}"], "--store"),
        (["annotate", "a.txt", "--bogus"], "'sanaphor annotate --help'"),
        (["documents"], "'sanaphor documents --help'"),
    ],
)
def test_a_usage_error_is_one_line(run, arguments, hint):
    outcome = run(*arguments)
    outcome.fails_with(hint)
    assert outcome.status == 2


def test_help_and_errors_show_no_python(run):
    shown = run("annotate", "--help").out
    assert "[OPTIONS] INPUT..." in shown and "list[" not in shown and "x>=" not in shown
    run("annotate", "a.txt", "--nif", "3").fails_with("'--nif': '3' is not one of")


def test_the_version_is_that_of_the_package(run):
    assert run("--version").out == f"sanaphor {version('sanaphor')}\n"


def test_a_file_name_cannot_drive_the_terminal_through_an_error(run):
    outcome = run("convert", "a\x1b[2J\nb.txt")
    outcome.fails_with("no such file")
    assert "\x1b" not in outcome.err


def test_a_closed_pipe_ends_quietly(run):
    Path("long.conll").write_text(CONLL * 500, encoding="utf-8")
    command = [*COMMAND, "convert", "long.conll"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_gets_progress_and_the_coloured_view(run):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command = [*COMMAND, "annotate", "story.conll", "--kb", "db", "--rules", "none"]
    shown = b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=theirs, env=environment | {"TERM": "xterm-256color"}
    ):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"Annotating" in shown
    assert b"\x1b[38;5;33mAda King" in shown
