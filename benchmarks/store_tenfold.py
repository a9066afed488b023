"""The processor time of each way to read a store, on one store and on one of ten times the documents (Unix).

The stores have the starter KB, the made-up documents of `identities_scale`, and the nine of
`examples/harbour`. Work on one thing is about those nine, so it should take no longer in the large store.
Python and the server are running already, and the command line's time includes its start.
"""

import argparse
import http.client
import shutil
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

import sanaphor
from benchmarks import identities_scale
from benchmarks.server import server
from benchmarks.store_size import python_seconds
from sanaphor import Sanaphor
from sanaphor.store.sparql.examples import example_queries

_HARBOUR = Path(__file__).parents[1] / "examples" / "harbour"
_DOCUMENT, _NAME, _OTHER = "harbour/1-news-sale.txt", "Orla Penhale", "Tom Penhale"
_ONE = f'SELECT ?m {{ ?who sana:displayName "{_NAME}" . ?c sana:identity ?who . ?m sana:inCluster ?c }}'
_NO_LIMITS = "--query-seconds=600", "--max-rows=10000000"
_LEAST_SECONDS = 0.3
"""Quick work is repeated for this long, since the system counts a server's time in hundredths of a second."""


class Work(NamedTuple):
    python: Callable[[Sanaphor], object] | None
    command: tuple[str, ...]
    """It ends with the option that takes the store."""
    request: tuple[str, dict[str, str]] | None


def exported(nlp: Sanaphor, *names: str) -> None:
    sanaphor.write(map(nlp.get, names), BytesIO(), format="turtle")


def asking(sparql: str) -> Work:
    return Work(lambda nlp: nlp.query(sparql), ("query", sparql, "--store"), ("/sparql", {"query": sparql}))


WORKS = {
    "`link` a name": Work(
        lambda nlp: nlp.link("Obama"), ("link", "Obama", "--kb"), ("/rest/candidates", {"text": "Obama"})
    ),
    "`query` one person": asking(_ONE),
    "`export` one document": Work(
        lambda nlp: exported(nlp, _DOCUMENT),
        ("export", _DOCUMENT, "--store"),
        ("/document", {"document": _DOCUMENT}),
    ),
    "`explain` a mention": Work(
        lambda nlp: sanaphor.explain(nlp.get(_DOCUMENT), "Lindqvist"),
        ("explain", _DOCUMENT, "Lindqvist", "--store"),
        ("/explain", {"document": _DOCUMENT, "mention": "Lindqvist"}),
    ),
    "`explain` two identities": Work(
        lambda nlp: nlp.explain_identity(_NAME, _OTHER),
        ("explain", _NAME, _OTHER, "--store"),
        ("/api/why", {"iri": _NAME, "other": _OTHER}),
    ),
    "`entities show`": Work(
        lambda nlp: ((who := nlp.entity(_NAME)).neighbours, who.sentences(10)),
        ("entities", "show", _NAME, "--store"),
        ("/api/entity", {"iri": _NAME}),
    ),
    "`entities list`, the first page": Work(
        lambda nlp: [each.document_count for each in nlp.entities(limit=100)],
        ("entities", "list", "--store"),
        ("/api/entities", {}),
    ),
    "`entities review`, the first page": Work(
        Sanaphor.review, ("entities", "review", "--store"), ("/api/review", {})
    ),
    "`query` all: `most-mentioned`": asking(example_queries()["most-mentioned"]),
    "`query` all: `people`": asking(example_queries()["people"]),
    "`export` all identities, as GEXF": Work(None, ("export", "--to", "gexf", "--store"), None),
    "`export` all documents": Work(lambda nlp: exported(nlp, *nlp.documents()), ("export", "--store"), None),
}


def fill(small: Path, large: Path, count: int) -> None:
    with Sanaphor() as nlp:
        harbour = list(nlp.annotate_many(sanaphor.read(_HARBOUR)))
    documents = list(islice(identities_scale.documents(), 10 * count))
    for store, chosen in ((small, documents[:count]), (large, documents)):
        with Sanaphor(store) as nlp:
            for document in (*harbour, *chosen):
                nlp.add(document)


def mean_seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    """The first run loads code and fills caches, so it counts only where it is long."""
    started = clock()
    work()
    if (first := clock() - started) > 5 * _LEAST_SECONDS:
        return first
    runs, started = 0, clock()
    while (used := clock() - started) < _LEAST_SECONDS or not runs:
        work()
        runs += 1
    return used / runs


def served_seconds(process: psutil.Process, port: int, path: str, form: dict[str, str]) -> float:
    def ask() -> None:
        connection.request(
            "POST", path, urlencode(form), {"Content-Type": "application/x-www-form-urlencoded"}
        )
        reply = connection.getresponse()
        assert reply.read() and reply.status == 200, f"{path} gave status {reply.status}"

    def clock() -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))

    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        return mean_seconds(ask, clock)


def removal_seconds(store: Path, *options: str) -> float:
    with TemporaryDirectory(dir=store.parent) as folder:
        copy = shutil.copytree(store, Path(folder, "store"), ignore=shutil.ignore_patterns(".snapshot-*"))
        command = "documents", "remove", _DOCUMENT, *options, "--store", copy
        return python_seconds("-m", "sanaphor", *command)[0]


def cell(seconds: list[float]) -> str:
    if not seconds:
        return ""
    small, large = (f"{1000 * each:,.{int(each < 0.01)}f}" for each in seconds)
    return f"{small}, {large}: ×{seconds[1] / seconds[0]:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1_000, help="in the small store")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the stores here, or use those that are"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="time only the rows whose name has this")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = arguments.keep or Path(stack.enter_context(TemporaryDirectory()))
        stores = folder / "small", folder / "large"
        if not stores[1].exists():
            folder.mkdir(exist_ok=True)
            fill(*stores, arguments.documents)
        opened = [stack.enter_context(Sanaphor(kb=store)) for store in stores]
        servers = [stack.enter_context(server("--store", str(s), *_NO_LIMITS)) for s in stores]
        print("| Milliseconds in the two stores | Python | Command line | HTTP |\n|---|---|---|---|")
        for name, (python, command, request) in WORKS.items():
            if arguments.only in name:
                cells = (
                    [mean_seconds(partial(python, nlp), process_time) for nlp in opened if python],
                    [python_seconds("-m", "sanaphor", *command, store)[0] for store in stores],
                    [served_seconds(*each, *request) for each in servers if request],
                )
                print(f"| {name} | {' | '.join(map(cell, cells))} |", flush=True)
        for options in ((), ("--no-erase",)):
            if arguments.only in (name := f"`{' '.join(('documents remove', *options))}`"):
                print(f"| {name} | | {cell([removal_seconds(store, *options) for store in stores])} | |")


if __name__ == "__main__":
    main()
