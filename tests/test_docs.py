import bz2
import gzip
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import sanaphor
from sanaphor.resources import ONTOLOGIES, QUERIES, TRIPLESTORE
from tests.manual import blocks, run_block
from tests.samples import CONLL
from tests.wikipedia.dumps import export

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/README.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())

NEWS = "Barack Obama visited Canada. He liked the country.\n"
WIKITEXT = "'''Toronto''' is a city in [[Canada]]. It lies on [[Lake Ontario]]."
DUMP = bz2.compress(export({"Toronto": WIKITEXT}))
READERS_FILES = {
    **dict.fromkeys(["news.txt", "news/a.txt"], NEWS),
    **dict.fromkeys(["key.conll", "response.conll", "system.conll"], CONLL),
    **dict.fromkeys(["enwiki.xml.bz2", "enwiki-latest-pages-articles.xml.bz2"], DUMP),
    "ada.txt": "Ada Lovelace was a mathematician. She wrote a program.",
    "Dog.html": "<p>The dog is an animal. It barks.</p>",
    "posts.csv.gz": gzip.compress(f"id,body\n7,{NEWS}".encode()),
    "products.ttl": '<urn:product:1> <http://www.w3.org/2000/01/rdf-schema#label> "Gizmo Nine" .',
    "question.rq": "SELECT ?text { ?m nif:isString ?text }",
    "Toronto.wiki": WIKITEXT,
}
"""What the pages take the reader to have, besides examples/ and the stores corpus.db and kb.db."""


@pytest.fixture(scope="module")
def nlp():
    with sanaphor.Sanaphor() as nlp:
        yield nlp


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The reader's folder, on a machine with no network."""
    folder = tmp_path / "reader"
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name, content in READERS_FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with monkeypatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("COLUMNS", "200")
        patch.setenv("NO_COLOR", "1")
        for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect")):
            patch.setattr(owner, name, lambda *_, **__: pytest.fail("mark this example as not run"))
        yield folder
    shutil.rmtree(folder)


@each_page
def test_the_examples_run_and_give_what_is_shown(page, folder, nlp):
    examples = blocks(page.read_text(encoding="utf-8"))
    code = "".join(block.code for block in examples if block.language)
    if "import spacy" in code:
        pytest.importorskip("sanaphor.integrations.spacy", reason="the extra 'spacy' is not installed")
    if "--classify" in code and not shutil.which("java"):
        pytest.skip("HermiT needs Java")
    asks = any(block.language == "sparql" and not block.code.startswith("#") for block in examples)
    for store in ("corpus.db", "kb.db"):
        if store in code or (asks and store == "corpus.db"):
            with sanaphor.Sanaphor(store=store) as writer:
                writer.add(nlp.annotate(*sanaphor.read("news")))
    names = {"sanaphor": sanaphor, "nlp": nlp}
    for block in examples:
        run_block(block, names)


@each_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], path


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def test_the_readme_leads_to_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize(
    "page",
    [
        "```python\n1 + 1  # 3\n```\n",
        "```python\nprint('one')\n```\n\n```text\ntwo\n```\n",
        "```sh\nsanaphor annotate missing.txt\n```\n",
        "```sh\nsanaphor serve --no-such-option\n```\n",
        "```sparql\nSELECT nothing\n```\n",
        "```sparql\n# examples/top-people.rq\nASK {}\n```\n",
    ],
    ids=["value", "output", "command", "option", "query", "quotation"],
)
def test_a_wrong_example_fails(page, folder):
    (block,) = blocks(page)
    with pytest.raises(AssertionError):
        run_block(block, {})


def test_output_that_may_vary_gives_a_warning_but_a_failing_command_still_fails(folder):
    note = "<!-- may vary: it is a close call -->\n"
    (other_output,) = blocks(note + "```python\nprint('one')\n```\n\n```text\ntwo\n```\n")
    with pytest.warns(UserWarning, match="printed:\none"):
        run_block(other_output, {})
    (failing,) = blocks(note + "```sh\nsanaphor annotate missing.txt\n```\n")
    with pytest.raises(AssertionError):
        run_block(failing, {})


def test_the_manifest_in_the_manual_adds_a_source(folder):
    """In a clone made of links, since the manifests are read from beside the package."""
    (folder / "sanaphor").symlink_to(Path(sanaphor.__file__).parent)
    for data in (ONTOLOGIES, QUERIES, TRIPLESTORE):
        shutil.copytree(data, data.name, copy_function=os.symlink)
    *_, catalogue, manifest, commands = blocks((ROOT / "docs/extending.md").read_text(encoding="utf-8"))
    run_block(catalogue, {})
    run_block(manifest, {})
    for command in commands.code.splitlines():
        words = [sys.executable, "-m", *shlex.split(command)]
        printed = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "https://catalogue.example.org/id/17" in printed.splitlines()[0]
