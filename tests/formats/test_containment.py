"""No file leads the reader to another file, or to an address."""

import json
import os
import socket
from contextlib import suppress
from threading import Event, Thread

import pytest

from sanaphor import read
from tests.formats.mutations import good_files
from tests.formats.office.saved import docx, paragraph, xlsx
from tests.formats.pdf.drawn import lines, pdf

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="a named pipe tells whether it is opened")
FILES = good_files()
DOCTYPES = [
    '<!DOCTYPE a SYSTEM "{}">',
    '<!DOCTYPE a [<!ENTITY e SYSTEM "{}">]>',
    '<!DOCTYPE a [<!ENTITY % e SYSTEM "{}"> %e;]>',
    '<?xml-stylesheet href="{}"?>',
]
XML_PARTS = [
    *((name, name) for name in ("a.rdf", "corenlp.xml", "dump.xml", "a.html")),
    ("Ada.mmax", "Basedata/Ada_words.xml"),
]


@pytest.fixture
def lures(tmp_path):
    """The addresses of a file and of a server. The test fails if either is opened."""
    pipe, opened, done = tmp_path / "other", [], Event()
    os.mkfifo(pipe)

    def watch(server):
        # Each call fails unless a reader is waiting, and then lets that reader go on.
        while not done.wait(0.001):
            with suppress(OSError):
                opened.append(os.close(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)))
            with suppress(OSError):
                opened.append(server.accept()[0].close())

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        (watcher := Thread(target=watch, args=[server])).start()
        yield str(pipe), pipe.as_uri(), f"http://127.0.0.1:{server.getsockname()[1]}/a"
        done.set()
        watcher.join()
    assert not opened


def outcome(folder, name, files):
    for part, content in files.items():
        (folder / part).parent.mkdir(exist_ok=True)
        (folder / part).write_bytes(content)
    try:
        return list(read(folder / name))
    except ValueError as error:
        return str(error)


@pytest.mark.parametrize(("name", "part"), XML_PARTS)
def test_no_dtd_entity_or_style_sheet_is_loaded(tmp_path, lures, name, part):
    files = FILES[name]
    clean = outcome(tmp_path, name, files)
    xml = files[part].decode().split("?>", 1)[-1].removeprefix("<!DOCTYPE html>")
    for start in (doctype.format(lure) for lure in lures for doctype in DOCTYPES):
        found = outcome(tmp_path, name, files | {part: (start + xml).encode()})
        # To an HTML parser, the end of such a declaration is text.
        assert found == clean or "XML entities" in found or name == "a.html"


def test_an_entity_that_a_dtd_would_define_is_not_dropped_in_silence(tmp_path, lures):
    xml = f'<!DOCTYPE a SYSTEM "{lures[0]}">'.encode() + FILES["corenlp.xml"]["corenlp.xml"]
    assert "&eacute;" in outcome(tmp_path, "a.xml", {"a.xml": xml.replace(b"Ada", b"Ad&eacute;")})


def test_no_json_ld_context_is_loaded(tmp_path, lures):
    for lure in lures:
        for context in (lure, [lure], {"@import": lure}, {"a": {"@id": "urn:a", "@context": lure}}):
            content = json.dumps({"@context": context, "@id": "urn:b", "a": {"urn:c": 1}}).encode()
            assert "never fetched" in outcome(tmp_path, "a.jsonld", {"a.jsonld": content})


def test_no_path_or_address_in_a_files_content_is_followed(tmp_path, lures):
    for lure in lures:
        page = f'<base href="{lure}"><link rel=stylesheet href="{lure}"><iframe src="{lure}"></iframe>Ada'
        imports = f"<urn:a> <http://www.w3.org/2002/07/owl#imports> <{lure}> .".encode()
        for name, changed in (
            ("a.html", {"a.html": page.encode()}),
            ("a.wiki", {"a.wiki": f"Ada {{{{:{lure}}}}} [[File:{lure}]]".encode()}),
            ("gerbil.ttl", {"gerbil.ttl": FILES["gerbil.ttl"]["gerbil.ttl"] + imports}),
            ("Ada.mmax", {"Ada.mmax": f"<mmax_project><words>{lure}</words></mmax_project>".encode()}),
            ("a.ann", {"a.ann": f"T1\tA 2 5\tAda\nN1\tReference T1 Files:{lure}\tAda".encode()}),
        ):
            assert "Ada" in outcome(tmp_path, name, FILES[name] | changed)[0].text


def test_no_document_or_mail_opens_what_it_points_to(tmp_path, lures):
    for lure in lures:
        action = f"/OpenAction<</S/GoToR/F({lure})>>/URI<</Base({lure})>>".encode()
        outside = f'Content-Type: message/external-body; access-type=local-file; name="{lure}"'
        parts = f'Content-Type: text/html\n\n<img src="{lure}">Ada\n--a\n{outside}\n\n\n--a--'
        for name, content in (
            ("a.pdf", pdf(lines("Ada"), catalog=action)),
            ("a.docx", docx(paragraph("Ada"), outside=lure, start=f'<!DOCTYPE a SYSTEM "{lure}">')),
            ("a.xlsx", xlsx(a=[["text", "more"], ["Ada", f"='[{lure}]a'!A1"]])),
            ("a.eml", f"Content-Type: multipart/mixed; boundary=a\n\n--a\n{parts}".encode()),
            ("a.md", f"Ada ![a]({lure})".encode()),
        ):
            assert "Ada" in outcome(tmp_path, name, {name: content})[0].text


def test_a_pipe_in_a_folder_is_skipped(tmp_path, lures, caplog):
    (tmp_path / "a.txt").write_text("Ada")
    assert [document.text for document in read(tmp_path)] == ["Ada"]
    assert "other: skipped, since it is no ordinary file" in caplog.text
