import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
import requests

from sanaphor import Sanaphor
from sanaphor.server.access import new_token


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


def test_with_edit_it_prints_a_token_and_a_kill_loses_no_confirmed_correction(run):
    command = [sys.executable, "-m", "sanaphor", "serve", "--store", "db", "--edit", "--port", "0"]
    change = {"document": "one.txt", "mention": "0:13", "action": "no-link"}
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
        requests.Session() as session,
    ):
        session.trust_env = False
        try:
            address, token = re.match(
                r"Serving at (\S+)/\?token=(\S{32}) ", server.stderr.readline()
            ).groups()
            assert session.post(f"{address}/api/correct", change).status_code == 401
            assert session.post(f"{address}/api/correct?token={token}", change).status_code == 200
        finally:
            server.kill()
    with Sanaphor("db") as nlp:
        assert len(nlp.corrections()) == 1 and nlp.get("one.txt").clusters[0].entity is None


@pytest.mark.parametrize(
    ("host", "edit", "public", "needs_token"),
    [
        ("127.0.0.1", False, False, False),
        ("::1", True, False, True),
        ("0.0.0.0", False, False, True),
        ("0.0.0.0", False, True, False),
        ("0.0.0.0", True, True, True),
    ],
)
def test_a_token_is_made_for_editing_and_beyond_loopback(host, edit, public, needs_token):
    assert bool(new_token(host, edit=edit, public=public)) == needs_token


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run("serve", "--port", str(taken.getsockname()[1])).fails_with("in use", "--port")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--store", "missing"], "no store"),
        (["--store", "db", "--rules", "best"], "no rules 'best'"),
        (["--allow-origin", "*"], "no origin"),
        (["--edit"], "--store"),
        (["--max-rows", "0"], "--max-rows"),
    ],
)
def test_a_bad_setting_stops_it_at_once(run, arguments, cause):
    run("serve", "--port", "0", *arguments).fails_with(cause)
    assert not list(Path("db").glob(".snapshot*"))
