import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import psutil
import pytest

from sanaphor import Document, Sanaphor, read
from sanaphor.batch.dask_executor import DaskExecutor
from sanaphor.batch.worker import UnfitWorker, Worker
from sanaphor.cli import main
from sanaphor.document import LinkSource, Versions
from sanaphor.vocabulary import DBR
from tests.cli.test_process import is_working, wait_until
from tests.wikipedia.dumps import export

NAMES = [f"Ada {name}" for name in "King Byron Lee Cole Ford Hill Moss Reed".split()]
PAGES = {name: f"'''{name}''' is a poet. She lives in [[Paris, Texas|Paris]]." for name in NAMES}
PAGES |= {"Ada": "It may be: {{disambig}}", "A. King": "#REDIRECT [[Ada King]]"}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def arguments(dump, output, *more):
    return ["annotate", str(dump), "-o", str(output), "--shard-size", "3", *more]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def started(*command, **options):
    with subprocess.Popen([sys.executable, "-m", *command], stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "poets.xml"
    path.write_bytes(export(PAGES))
    return path


@pytest.fixture(scope="module")
def shards(dump):
    assert main(arguments(dump, dump.with_name("shards"))) == 0
    return dump.with_name("shards")


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("dask")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    start = partial(started, "dask", cwd=folder, env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)})
    with ExitStack() as stack:
        stack.enter_context(start("scheduler", "--port", str(port), *loopback))
        # Whoever comes too early backs off for many seconds.
        wait_until(partial(is_listening, port))
        for _ in range(2):
            stack.enter_context(start("worker", address, "--nthreads", "1", "--no-nanny", *loopback))
        with distributed.Client(address, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield address


def test_a_dump_goes_to_shards_and_the_resource(shards):
    documents = list(read(shards))
    assert [document.title for document in documents] == NAMES
    paris = next(mention for mention in documents[0].mentions if mention.text == "Paris")
    assert (paris.own_link, paris.link_source) == (DBR["Paris,_Texas"], LinkSource.HYPERLINK)
    lines = (shards / "main-concepts-000000.jsonl").read_text().splitlines()
    assert [json.loads(line)["mentions"][0]["text"] for line in lines] == NAMES[:3]


def test_the_store_takes_the_shards(run, shards, stored):
    assert run("documents", "add", str(shards), "--store", "db").status == 0
    assert "https://en.wikipedia.org/wiki/Ada_Reed" in stored()


def test_the_folder_is_named_after_the_dump(run, dump):
    assert (
        run("annotate", str(dump)).err
        == "Wrote 8 documents to poets.shards. Skipped 1 disambiguation page.\n"
    )
    assert "An earlier run had done" in run("annotate", str(dump)).err
    run("annotate", str(dump), "--rules", "none").fails_with("poets.shards", "differs in its versions")


@pytest.mark.parametrize("output", ["shards", "out.ttl"])
@pytest.mark.parametrize("bad", ["{{a|" * 2_000, "Bo fails."], ids=["tangled", "failing"])
def test_a_page_that_is_left_out_gives_status_3(run, monkeypatch, output, bad):
    Path("picky.py").write_text(
        "def link(document):\n    assert 'fails' not in document.text\n    return document"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    Path("dump.xml").write_bytes(export({"Ada": "Ada sang.", "Bo": bad}))
    outcome = run("annotate", "dump.xml", "--kb", "db", "--linker", "picky:link", "-o", output)
    assert outcome.status == 3 and "the page 'Bo' is" in outcome.err
    assert [document.title for document in read(output)] == ["Ada"]


def test_a_killed_run_leaves_no_worker_and_resumes_to_the_same_bytes(dump, shards, tmp_path):
    with started("sanaphor", *arguments(dump, tmp_path, "--jobs", "2")) as process:
        wait_until((tmp_path / "part-000000.nq.gz").exists)
        workers = psutil.Process(process.pid).children()
    wait_until(lambda: not any(map(is_working, workers)))
    assert main(arguments(dump, tmp_path)) == 0
    assert contents(tmp_path) == contents(shards)


def test_workers_read_a_snapshot_of_the_store_that_is_written(run, stored):
    files = ("a.txt", "story.conll")
    assert run("annotate", *files, "--store", "db", "--jobs", "1", "-o", "jobs.ttl").status == 0
    assert "a.txt" in stored() and not list(Path("db").glob(".snapshot*"))
    assert run("annotate", *files, "--kb", "db").out == Path("jobs.ttl").read_text(encoding="utf-8")


def test_a_cluster_gives_the_same_bytes(dump, shards, scheduler, tmp_path):
    assert main(arguments(dump, tmp_path, "--scheduler", scheduler)) == 0
    assert contents(tmp_path) == contents(shards)


def test_a_store_has_its_identities_after_a_run_on_a_cluster(scheduler, tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.txt").write_text(f"Orla Penhale signed form {name}.")
    files = [str(tmp_path / name) for name in ("a.txt", "b.txt")]
    assert main(["annotate", *files, "--store", str(tmp_path / "db"), "--scheduler", scheduler]) == 0
    with Sanaphor(kb=tmp_path / "db") as nlp:
        assert len(nlp.entity("Orla Penhale").mentions) == 2


def test_a_worker_with_another_kb_is_refused(scheduler):
    worker = Worker(Sanaphor, Versions("a model", "rules", "another KB"))
    with (
        closing(DaskExecutor(scheduler, worker.close)) as cluster,
        pytest.raises(UnfitWorker, match="another KB"),
    ):
        list(cluster.map(worker.annotate, [Document("Bo sang.")]))


def test_a_cluster_that_loses_a_worker_loses_nothing(scheduler, tmp_path):
    def work(number):
        if number == 3 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)
        return number

    with closing(DaskExecutor(scheduler, int)) as cluster:
        assert list(cluster.map(work, range(9))) == list(range(9))
    assert (tmp_path / "died").exists()


def test_titles_come_from_the_option_or_from_names(run):
    run("annotate", "a.txt", "--title", "Ada_King", "-o", "a.ttl")
    assert next(read("a.ttl")).title == "Ada King"
    Path("a.txt").rename("Ada_King.txt")
    outcome = run("annotate", "Ada_King.txt", "--titles-from", "id", "--to", "concepts")
    assert json.loads(outcome.out)["title"] == "Ada King"
    run("annotate", "Ada_King.txt", "story.conll", "--title", "Ada").fails_with("--titles-from id")
