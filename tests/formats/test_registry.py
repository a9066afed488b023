"""A format is one file: the registry finds it, and the command line and the server follow."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from sanaphor.formats.registry import READABLE, WRITABLE, format_of, output_format_of

ZIP_FORMAT = """
from io import BytesIO
from zipfile import ZipFile

from sanaphor.formats.contract import Format, OutputFile


def read(content, attachment):
    archive = ZipFile(BytesIO(content))
    for name in archive.namelist():
        yield from attachment(name, archive.read(name))


def write(documents):
    with ZipFile(content := BytesIO(), "w") as archive:
        for number, document in enumerate(documents):
            archive.writestr(f"{number}.txt", document.text)
    yield content.getvalue()


def write_files(documents, name):
    return (OutputFile(f"{number}.txt", document.text) for number, document in enumerate(documents))


FORMATS = [
    Format("bundle", ("zip",), read, write, media_types=("application/zip",), content="bytes"),
    Format("loose", ("txt",), write_files=write_files, by_name_only=True),
]
"""
USE = """
from pathlib import Path

import sanaphor.formats

sanaphor.formats.__path__.append("new")
from sanaphor.cli import main

assert main(["convert", "--help"]) == 0
assert main(["convert", "in", "-o", "out.zip"]) == 0
assert main(["convert", "in", "-o", "folder", "--to", "loose"]) == 0
assert main(["convert", "in", "--to", "loose"]) == 1
print(*(document.iri for document in sanaphor.read("in")))

from sanaphor.server.limits import Limits
from tests.server.client import serving

with serving(None, Limits()) as server:
    reply = server.post("/annotate", Path("out.zip").read_bytes(), "application/zip", "application/zip")
Path("reply.zip").write_bytes(reply.content)
"""


def test_a_binary_format_with_attachments_is_one_file(tmp_path, monkeypatch):
    pytest.importorskip("fastapi")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    for folder in ("new", "in"):
        Path(folder).mkdir()
    Path("new/bundle.py").write_text(ZIP_FORMAT)
    with ZipFile("in/a.zip", "w") as archive:
        archive.writestr("note.txt", "Ada sang.")
        archive.writestr("rows.csv", "id,text\n7,Bo left.\n")
        archive.writestr("photo.raw", b"\xff")

    done = subprocess.run([sys.executable, "-c", USE], capture_output=True, text=True, check=False)

    assert done.returncode == 0, done.stderr
    assert done.stdout.count("bundle") == 2
    assert "doc:in/a.zip/note.txt urn:sanaphor:doc:in/a.zip/rows.csv/7" in done.stdout
    assert "photo.raw is skipped" in done.stderr and "loose is several files" in done.stderr
    assert Path("folder/1.txt").read_text() == "Bo left."
    for name in ("out.zip", "reply.zip"):
        with ZipFile(name) as archive:
            assert list(map(archive.read, archive.namelist())) == [b"Ada sang.", b"Bo left."]


def test_no_two_formats_claim_one_name_or_extension():
    for formats, find in ((READABLE, format_of), (WRITABLE, output_format_of)):
        for entry in formats:
            assert find(None, entry.name) is entry
            assert entry.by_name_only or all(find(Path(f"a.{end}")) is entry for end in entry.extensions)


def test_finding_the_formats_imports_none_of_their_libraries():
    script = """
import sys, msgspec, pyoxigraph, rdflib, sanaphor.views.html
before = set(sys.modules)
import sanaphor.formats.registry
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["sanaphor"]
