from dataclasses import replace

import pytest

from sanaphor.server.limits import Limits
from tests.server.client import TEXT, TOKEN, assert_refused, serving

RENAME = {"iri": "Orla Penhale", "action": "rename", "value": "O. P."}


@pytest.mark.parametrize("token", [None, "wrong", TOKEN[:-1]])
def test_without_the_token_only_the_empty_page_is_served(editor, token):
    stranger = replace(editor, token=token)
    for path in ("/about", "/sparql", "/document", "/annotate", "/rest/annotate", "/openapi.json"):
        assert_refused(stranger.get(path), 401, "?token=")
    assert_refused(stranger.page_call("documents"), 401)
    assert_refused(stranger.page_call("change", **RENAME), 401)
    assert stranger.get("/").ok and stranger.get("/page/main.js").ok


def test_the_token_may_come_in_the_address_or_in_a_header(editor):
    client = replace(editor, token=None)
    assert client.post("/annotate", TEXT, token=TOKEN).ok
    assert client.get("/rest/annotate", text=TEXT, token=TOKEN).ok
    assert_refused(client.get("/about", token="é"), 401)
    for header in ({"Authorization": f"token {TOKEN}"}, {"X-Sanaphor-Token": TOKEN}):
        assert client.call("GET", "/about", headers=header).json()["canEdit"]


def test_another_site_cannot_call_it_even_with_the_token(editor):
    reply = editor.call("POST", "/api/change", data=RENAME, headers={"Origin": "http://other.example"})
    assert_refused(reply, 403, "--allow-origin")
    assert_refused(editor.call("GET", "/api/change", params=RENAME), 405)
    assert not editor.backend.corpus.corrections()


def test_without_edit_nothing_changes_the_store(server):
    assert_refused(
        server.page_call("correct", document="one.txt", mention="0:13", action="no-link"), 403, "--edit"
    )


def test_public_opens_reading_and_no_change(tmp_path):
    with serving(tmp_path, Limits(), {"edit": True}, token=TOKEN, public=True) as owner:
        stranger = replace(owner, token=None)
        key = stranger.page_call("upload", text=TEXT).json()["key"]
        assert stranger.page_call("document", upload=key).ok and not stranger.get("/about").json()["canEdit"]
        assert_refused(stranger.page_call("store", upload=key), 401)
        assert owner.page_call("store", upload=key, name="a").ok
        for name, parameters in {
            "correct": {"document": "a", "mention": "Egypt", "action": "no-link"},
            "change": RENAME,
            "undo": {"number": 1},
            "import-corrections": {},
        }.items():
            assert_refused(stranger.page_call(name, **parameters), 401)
        assert TEXT in stranger.get("/document", document="a").text
