import tarfile
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from sanaphor.server.limits import Limits
from sanaphor.server.page_api.routing import in_the_pages_words
from tests.formats.office import saved
from tests.formats.pdf import drawn
from tests.server.affair import ODD_NAME
from tests.server.client import RUNAWAY, TEXT, assert_refused, serving
from tests.store.test_format import FORMAT_1

NAMES = "SELECT ?name { ?who sana:displayName ?name }"


@pytest.mark.parametrize(
    ("search", "names"),
    [("'s <b> & a:b+c@d #1?", [ODD_NAME]), ("ZOE notes", [ODD_NAME]), ("ana", []), ('" } \\', [])],
)
def test_a_document_is_found_by_the_name_that_is_shown(editor, search, names):
    assert [row["name"] for row in editor.page_call("documents", search=search).json()["rows"]] == names


@pytest.mark.parametrize(("search", "label"), [("emile", "Émile Trewin"), ("George Bush", "George W. Bush")])
def test_a_person_is_found_without_accents_or_initials(editor, search, label):
    assert [row["label"] for row in editor.page_call("entities", search=search).json()["rows"]] == [label]


def test_a_stored_document_downloads_in_every_format_that_is_offered(editor):
    for to in editor.get("/about").json()["outputs"]:
        reply = editor.page_call("download", document="resignation.txt", to=to)
        assert reply.ok, (to, reply.text)


def test_a_mention_is_marked_at_its_place_after_an_emoji(editor):
    (row,) = editor.page_call("passages", iri="Egypt").json()["rows"]
    assert [piece["text"] for piece in row["pieces"]] == ["🎻 Lindqvist was seen in ", "Egypt", "."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pdf", drawn.pdf(drawn.lines(TEXT))),
        ("a.docx", saved.docx(saved.paragraph(saved.run(TEXT)))),
        ("a.eml", f"From: Ada King <ada@example.org>\nSubject: News\n\n{TEXT}\n"),
    ],
    ids=["pdf", "docx", "eml"],
)
def test_a_dropped_file_is_read_by_its_name(server, name, content):
    key = server.post("/api/upload", content, None, name=name).json()["key"]
    assert TEXT in server.page_call("documents", upload=key).json()["rows"][0]["beginning"]


def test_a_readers_warning_reaches_the_page(server):
    upload = server.post("/api/upload", '{"text": "Ada sang."}\n{"text": \n', None, name="rows.jsonl").json()
    assert upload["documents"] == 1 and "left out: rows.jsonl: line 2" in upload["warnings"][0]


def test_a_store_of_an_older_release_is_served_with_its_people_and_stays_as_it_is(tmp_path):
    def files():
        return {path: path.read_bytes() for path in (tmp_path / "store").rglob("*") if path.is_file()}

    with tarfile.open(FORMAT_1 / "store.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    before = files()
    with serving(tmp_path / "store", Limits()) as server:
        first, *_ = server.page_call("entities").json()["rows"]
        assert server.page_call("passages", iri=first["iri"]).json()["rows"]
        assert first["label"] in server.get("/sparql", "text/csv", query=NAMES).text
    assert files() == before


def test_explaining_does_not_annotate_again(server):
    key = server.page_call("upload", text=TEXT).json()["key"]
    iri = server.page_call("document", upload=key).json()["iri"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server.backend.annotator(), "annotate", None)
        pair = server.page_call("explanation", upload=key, document=iri, mention="0:13", other="32:37")
    assert pair.ok and not pair.json()["isTogether"]
    assert_refused(server.page_call("document", upload="forgotten"), 410)


def test_queries_see_each_change_and_old_copies_are_removed(editor):
    assert "Orla M. Penhale" not in editor.get("/sparql", "text/csv", query=NAMES).text
    store = editor.backend.corpus.store.scratch_folder().parent
    # The server is shared, so a slow query of an earlier test may still hold a copy.
    copies = len(list(store.glob(".snapshot-*/")))
    for name in ("Orla M. Penhale", "Orla Mary Penhale"):
        editor.page_call("change", iri="urn:sanaphor:entity:orla-penhale", action="rename", value=name)
        assert name in editor.get("/sparql", "text/csv", query=NAMES).text
    assert 2 <= len(list(store.glob(".snapshot-*/"))) <= copies


def test_clients_that_correct_one_mention_at_once_are_each_kept_or_told_why_not(editor):
    def correct(action):
        return editor.page_call(
            "correct", document="resignation.txt", mention="She", action=action, value="Émile Trewin"
        )

    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(correct, ["together", "apart"] * 3))
    (kept,) = editor.backend.corpus.corrections()
    assert [reply.json()["number"] for reply in replies if reply.ok] == [kept.number] * 3
    for refused in (reply for reply in replies if not reply.ok):
        assert_refused(refused, 400, "“Corrections”")


def test_a_query_is_stopped_when_its_client_leaves(server):
    def workers():
        return {
            child for child in psutil.Process().children() if "queries.worker" in " ".join(child.cmdline())
        }

    server.get("/sparql", query="ASK {}")
    started = workers()
    with requests.Session() as session, pytest.raises(requests.Timeout):
        session.trust_env = False
        session.get(f"{server.address}/sparql", params={"query": RUNAWAY}, timeout=0.5)
    deadline = time.monotonic() + 10
    while all(worker.is_running() for worker in started):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        (
            "a.txt: not utf-8; name it with --encoding, as in --encoding cp1252",
            "a.txt: not utf-8; choose its encoding",
        ),
        ("a--b.txt is bad; run 'sanaphor check'; or mend it", "a--b.txt is bad; or mend it"),
    ],
)
def test_advice_for_the_command_line_gives_way_to_the_pages_controls(message, reworded):
    assert in_the_pages_words(message).startswith(reworded)
