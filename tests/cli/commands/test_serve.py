import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest


def test_it_serves_on_loopback_lets_writers_in_and_cleans_up(run):
    command = [sys.executable, "-m", "sanaphor", "serve", "--store", "db", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.fullmatch(r"Serving at (http://127.0.0.1:\d+) .*\n", server.stderr.readline())[1]
            assert run("documents", "remove", "one.txt", "--store", "db").status == 0
            with urlopen(f"{address}/document?document=one.txt", timeout=60) as reply:
                assert b"Hosni Mubarak" in reply.read()
        finally:
            server.terminate()
        assert server.stderr.read() == ""
    assert server.returncode == 0
    assert not list(Path("db").glob(".snapshot*"))


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run("serve", "--port", str(taken.getsockname()[1])).fails_with("in use", "--port")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--store", "missing"], "no store"),
        (["--store", "db", "--rules", "best"], "no rules 'best'"),
        (["--allow-origin", "*"], "no origin"),
        (["--max-rows", "0"], "--max-rows"),
    ],
)
def test_a_bad_setting_stops_it_at_once(run, arguments, cause):
    run("serve", "--port", "0", *arguments).fails_with(cause)
    assert not list(Path("db").glob(".snapshot*"))
