"""Ctrl-C, sent to the whole group of real processes as a terminal sends it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="groups of processes are POSIX's")

# Each process imports `sitecustomize` as it starts. This one holds the process still at one moment.
HOLD = """
import os, sys, time

def hold(is_over=lambda: os.path.exists("pressed")):
    open("held", "w").close()
    while not is_over():
        time.sleep(0.01)

class NativeImport:
    def find_spec(self, name, *_):
        if name == os.environ["MOMENT"]:
            try:
                hold()
            except KeyboardInterrupt:
                raise ImportError("initialization failed")

class Destructor:
    __del__ = staticmethod(hold)

def link(document):
    hold(lambda: False)

def __getattr__(name):
    if name != "link_after_destructor":
        raise AttributeError(name)
    Destructor()
    return link

sys.meta_path.insert(0, NativeImport())
if os.environ["MOMENT"] == "worker" and "--multiprocessing-fork" in sys.argv:
    hold()
"""


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_working(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def held(moment, *options):
    Path("hook").mkdir()
    Path("hook/sitecustomize.py").write_text(HOLD)
    paths = os.pathsep.join([str(Path("hook").absolute()), *filter(None, [os.environ.get("PYTHONPATH")])])
    with psutil.Popen(
        [sys.executable, "-m", "sanaphor", "annotate", "a.txt", "--store", "db", "-o", "out.ttl", *options],
        env=os.environ | {"MOMENT": moment, "PYTHONPATH": paths},
        stderr=subprocess.PIPE,
        process_group=0,
        # The tests may run in the background, where Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: Path("held").exists() or process.poll() is not None)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    "moment",
    [
        "typer",
        "rdflib",
        "destructor --linker sitecustomize:link_after_destructor",
        "busy-thread --linker sitecustomize:link",
        "worker --jobs 2",
        "busy-worker --linker sitecustomize:link --jobs 2",
    ],
    ids=lambda moment: moment.split()[0],
)
def test_ctrl_c_ends_the_command_quietly_and_leaves_nothing_behind(run, stored, moment):
    with held(*moment.split()) as process:
        workers = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        Path("pressed").touch()
        assert (process.communicate(timeout=90)[1].decode(), process.returncode) == ("", 130)
        wait_until(lambda: not any(map(is_working, workers)))
    assert bool(workers) == ("--jobs" in moment)
    assert not [*Path().glob("*.ttl"), *Path().glob("*.partial"), *Path("db").glob(".snapshot*")]
    assert list(stored()) == ["one.txt", "two.txt"]
