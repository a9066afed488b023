import json
import socket
import time
from base64 import b64encode
from collections import Counter
from email.utils import formatdate
from random import Random

import pytest

from sanaphor import Sanaphor
from sanaphor.cli import main
from sanaphor.knowledge.kb.remote.endpoint import Endpoint, TooMuchAsked
from sanaphor.knowledge.kb.remote.kb import RemoteKB
from tests.formats.mutations import ROUNDS, mutated
from tests.knowledge.kb.remote.servers import RESULTS

QUERY = "SELECT ?x { VALUES ?x { 1 } }"
EMPTY = json.dumps({"results": {"bindings": []}}).encode()
FAULTS = {
    "503": (503, {}, b""),
    "500": (500, {}, b""),
    "S1TAT": (200, RESULTS | {"X-SQL-State": "S1TAT"}, EMPTY),
    "broke off": (200, RESULTS, EMPTY[:-5]),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_passing_fault_is_tried_again(server, cause):
    server.faults = [FAULTS[cause]] * 2
    assert len(Endpoint(server.address).select(QUERY)) == 1


@pytest.mark.parametrize("cause", FAULTS)
def test_a_lasting_fault_is_an_error_and_never_no_entities(server, pauses, cause):
    server.faults = [FAULTS[cause]] * 5
    with Sanaphor(endpoint=server.address) as nlp:
        with pytest.raises(ConnectionError, match=cause):
            nlp.annotate("Tam O'Varnock won.")
        assert pauses == [1, 3, 9, 27]
        assert nlp.link("Tam O'Varnock").candidates


def test_the_command_line_fails_and_writes_nothing(server, tmp_path, capsys):
    server.faults = [FAULTS["503"]] * 5
    (tmp_path / "a.txt").write_text("Tam O'Varnock won.")
    output = tmp_path / "a.ttl"
    assert main(["annotate", str(tmp_path / "a.txt"), "-o", str(output), "--endpoint", server.address]) == 1
    *warnings, error = capsys.readouterr().err.splitlines()
    assert error.startswith(f"error: the endpoint {server.address} answered 503")
    assert "trying again" in warnings[0] and not output.exists()


def test_retry_after_is_obeyed_in_seconds_and_as_a_date(server, pauses):
    waits = "40", formatdate(time.time() + 100, usegmt=True), "soon"
    server.faults = [(429, {"Retry-After": wait}, b"") for wait in waits]
    assert Endpoint(server.address).select(QUERY)
    assert pauses == [40, pytest.approx(100, abs=10), 9]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((429, {"Retry-After": "86400"}, b""), "429.*try again later"),
        ((404, {}, b""), "404.*check its address"),
        ((401, {}, b""), "401.*log in"),
        ((403, {}, b""), "403.*banned.*SANAPHOR_CONTACT"),
        ((308, {"Location": "/new"}, b""), "moved to /new"),
        ((200, {"Content-Type": "text/html"}, b"<html>"), "sent text/html"),
        ((200, RESULTS, b"[]"), "no SPARQL result"),
        ((200, RESULTS, b"[" * 100_000), "no SPARQL result"),
        ((200, RESULTS, EMPTY.replace(b"[]", b"{}")), "no SPARQL result"),
    ],
)
def test_what_no_pause_will_mend_fails_at_once(server, pauses, fault, message):
    server.faults = [fault]
    with pytest.raises(ConnectionError, match=message):
        Endpoint(server.address).select(QUERY)
    assert pauses == []


@pytest.mark.parametrize("status", [301, 302, 303, 307])
def test_a_redirect_is_not_followed_so_no_other_server_gets_the_password(server, status):
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"http://127.0.0.1:{other.getsockname()[1]}/"
        server.faults = [(status, {"Location": f"{address}?key=hush"}, b"")]
        with pytest.raises(ConnectionError, match=f"moved to {address}$"):
            Endpoint(server.address.replace("//", "//ada:secret@")).select(QUERY)
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()


def test_an_answer_without_end_is_given_up(server, monkeypatch):
    monkeypatch.setattr("sanaphor.knowledge.kb.remote.endpoint._LARGEST_ANSWER", 10)
    with pytest.raises(TooMuchAsked, match="sent over"):
        Endpoint(server.address).select(QUERY)


def test_a_damaged_answer_is_a_connection_error_or_does_no_harm(server, small_kb, starter_cache):
    random, outcomes = Random(0), Counter()
    server.damage = lambda answer: mutated(answer, random) if random.random() < 0.3 else answer
    for _ in range(ROUNDS // 10):
        (starter_cache / "endpoints.sqlite").unlink(missing_ok=True)
        kb = RemoteKB(server.address, small_kb)
        try:
            candidates = kb.candidates(["Canada", "Jordan", "Orla Penhale"]).values()
            outcomes["answered"] += bool(kb.entities([c.entity for found in candidates for c in found]))
        except ConnectionError as error:
            assert server.address in str(error)
    assert outcomes["answered"]


def test_a_silent_server_times_out(monkeypatch):
    monkeypatch.setattr("sanaphor.knowledge.kb.remote.endpoint._TIMEOUT", 1)
    monkeypatch.setattr("sanaphor.knowledge.kb.remote.endpoint._PAUSES", ())
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(ConnectionError, match="timed out"):
        Endpoint(f"http://127.0.0.1:{silent.getsockname()[1]}").select(QUERY)


def test_virtuoso_is_caught_cutting_an_answer(virtuoso):
    with pytest.raises(TooMuchAsked, match="12 rows"):
        Endpoint(virtuoso.address).select("SELECT * { ?s ?p ?o }")


@pytest.mark.parametrize("address", ["", "dbpedia", "file:///kb.ttl", "http://", "http://127.0.0.1:port/"])
def test_an_address_must_be_http(address):
    with pytest.raises(ValueError, match="no endpoint's address"):
        Sanaphor(endpoint=address)


def test_a_password_logs_in_and_is_never_recorded(server):
    with Sanaphor(endpoint=server.address.replace("//", "//ada:s%40cret@") + "?key=hush") as nlp:
        version = nlp.annotate("Canada won.").versions.kb
    assert version.endswith(f"+{server.address}")
    assert server.headers[0]["Authorization"] == f"Basic {b64encode(b'ada:s@cret').decode()}"
    assert server.headers[0]["User-Agent"].startswith("Sanaphor")


def test_the_link_command_takes_an_endpoint(server, capsys):
    assert main(["link", "Orla Penhale", "--endpoint", server.address]) == 0
    assert "http://example.org/e17" in capsys.readouterr().out
