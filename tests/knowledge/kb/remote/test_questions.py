import json
import time

import pytest
from rdflib import RDFS

from sanaphor.knowledge.kb.remote.cache import AnswerCache
from sanaphor.knowledge.kb.remote.endpoint import Endpoint
from sanaphor.knowledge.kb.remote.questions import Questions
from sanaphor.vocabulary import DBR
from tests.knowledge.kb.remote.servers import RESULTS, SmallServer


def named(address, *names):
    answers = Questions(Endpoint(address), AnswerCache()).of_names(names, [RDFS.label])
    return {name: [row.value for row in rows] for name, rows in answers.items()}


def answer(*iris, **headers):
    about = {"key": {"value": "Canada"}, "predicate": {"value": RDFS.label}}
    bindings = [about | {"value": {"type": "uri", "value": iri}} for iri in iris]
    return 200, RESULTS | headers, json.dumps({"results": {"bindings": bindings}}).encode()


def test_keys_go_in_batches(server):
    assert len(named(server.address, *(f"Name {number}" for number in range(120)))) == 120
    assert len(server.queries) == 3


def test_answers_and_silences_are_cached_for_each_key(server):
    named(server.address, "Canada", "Nobody")
    assert named(server.address, "Nobody", "Canada") == {"Canada": [str(DBR.Canada)], "Nobody": []}
    named(server.address, "Canada", "Jordan")
    assert ["Canada" in query for query in server.queries] == [True, False]


def test_the_cache_holds_no_unknown_name_and_is_private(server, starter_cache):
    named(server.address, "Nobody")
    file = starter_cache / "endpoints.sqlite"
    assert b"Nobody" not in file.read_bytes() and file.stat().st_mode & 0o077 == 0


def test_an_answer_holds_for_one_endpoint_and_one_day(server, monkeypatch):
    named(server.address, "Canada")
    with SmallServer() as other:
        other.store.clear()
        assert named(other.address, "Canada") == {"Canada": []}
    server.store.clear()
    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert named(server.address, "Canada") == {"Canada": []}


def test_a_damaged_cache_is_named(starter_cache):
    (starter_cache / "endpoints.sqlite").write_text("no database" * 20)
    with pytest.raises(OSError, match="delete it"):
        AnswerCache()


def test_a_batch_that_runs_out_of_time_is_halved_at_once(server, pauses):
    server.faults = [(500, {}, b"")]
    assert named(server.address, "Canada", "Nobody") == {"Canada": [str(DBR.Canada)], "Nobody": []}
    assert pauses == []
    assert [("Canada" in query, "Nobody" in query) for query in server.queries[-2:]] == [
        (True, False),
        (False, True),
    ]


def test_a_cut_answer_is_asked_for_again_in_halves(server):
    server.faults = [answer("urn:cut", **{"X-SPARQL-MaxRows": "1"})]
    expected = {"Canada": [str(DBR.Canada)], "Jordan": [str(DBR.Jordan)]}
    assert named(server.address, "Canada", "Jordan") == expected


def test_a_cut_answer_for_one_key_is_an_error(server):
    server.faults = [answer("urn:cut", **{"X-SPARQL-MaxRows": "1"})]
    with pytest.raises(ConnectionError, match="cuts its answers at 1 rows"):
        named(server.address, "Canada")


def test_an_invalid_iri_is_mended_or_left_out(server):
    server.faults = [answer(f'{DBR}Al_"Bo"_Li', "urn:a b> }")]
    assert named(server.address, "Canada") == {"Canada": [f"{DBR}Al_%22Bo%22_Li"]}


def test_a_name_stays_text(address):
    odd = ['" } <script> # %', "\\", "$KEYS $PREDICATES", "a\nDELETE", "🎻"]
    assert named(address, *odd, "Canada") == {name: [] for name in odd} | {"Canada": [str(DBR.Canada)]}
