import gzip
from contextlib import ExitStack, suppress

import pytest
from fastapi import HTTPException

from tests.server.client import TEXT, assert_refused


def about(server, **headers):
    return server.call("GET", "/about", headers={name.replace("_", "-"): v for name, v in headers.items()})


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:80", "wiki.EXAMPLE:8000"])
def test_its_own_names_are_accepted(strict_server, host):
    assert about(strict_server, Host=host, Origin=f"http://{host}").status_code == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:8000", "[", ""])
def test_a_foreign_host_is_refused(strict_server, host):
    assert_refused(about(strict_server, Host=host), 403, "--allow-host")


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://localhost:3001"])
def test_a_foreign_origin_is_refused(strict_server, origin):
    assert_refused(about(strict_server, Origin=origin), 403, "--allow-origin")


def test_an_allowed_origin_may_read_the_answer(strict_server):
    reply = about(strict_server, Origin="http://localhost:3000", Sec_Fetch_Site="cross-site")
    assert reply.status_code == 200
    assert reply.headers["Access-Control-Allow-Origin"] == "http://localhost:3000"


def test_another_site_may_link_to_the_page_and_to_nothing_else(server):
    assert_refused(about(server, Sec_Fetch_Site="cross-site"), 403, "another site")
    page = server.call("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200 and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_a_body_over_the_limit_is_refused_however_it_comes(strict_server):
    assert strict_server.post("/annotate", " " * 10_000).status_code == 200
    for body, name in (
        (" " * 3_000_000, "a.txt"),
        (iter([b" " * 6000] * 2), "a.txt"),
        (gzip.compress(b" " * 10_001), "a.gz"),
    ):
        assert_refused(strict_server.post("/annotate", body, name=name), 413, "0.01 MB", "--max-body")


def test_a_burst_of_a_hundred_requests_waits_its_turn(server):
    with ExitStack() as places:
        for _ in range(100):
            places.enter_context(server.backend.admission.place())
        assert server.get("/rest/annotate", text=TEXT).ok


def test_a_full_queue_answers_503_and_recovers(strict_server):
    with ExitStack() as places:
        with suppress(HTTPException):
            while True:
                places.enter_context(strict_server.backend.admission.place())
        reply = strict_server.post("/annotate", TEXT)
    assert_refused(reply, 503, "queue is full")
    assert reply.headers["Retry-After"] == "1"
    assert strict_server.annotate(TEXT).mentions


def test_only_the_files_of_the_page_are_served(server):
    for path in ("/page/html.py", "/page/..%2Fapp.py", "/docs"):
        assert_refused(server.get(path), 404, "/openapi.json")


def test_a_table_of_too_many_rows_is_refused(server, monkeypatch):
    monkeypatch.setattr("sanaphor.server.upload._MOST_DOCUMENTS", 2)
    assert_refused(server.post("/annotate", "text\nAda\nBo\nEve\n", "text/csv"), 413, "in parts")
