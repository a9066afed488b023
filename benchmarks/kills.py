"""Kill the commands that write to a store, at random moments, and check what they leave (Unix).

The stores have the real starter KB. After each kill the store must open, each document must be as before or
as after, and a rerun must give the store of an undisturbed run. With `--small`, a tiny KB stands in for the
starter, which is quick enough for a test.
"""

import argparse
import lzma
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from functools import partial
from importlib import import_module
from io import StringIO
from itertools import filterfalse
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from benchmarks.killing import STORE, Trial, in_child, is_journal, reset_store, run
from sanaphor import cli
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.syntax import parsing
from sanaphor.ingest.starter import STARTER, unpacked_starter
from sanaphor.store.disk import tables
from sanaphor.store.folder import Folder
from sanaphor.store.store import Store
from sanaphor.vocabulary import DBO, PREFIXES, SANA
from tests.ingest.load.dump_lines import OWN, label, link, redirect, typed

_CACHE, _SMALL_STARTER = Path("cache"), Path("starter.ttl.xz")
_TEXTS = [f"{number}.txt" for number in range(12)]
_TOWNS = [f"Town_{number}" for number in range(600)]
_HEAVY_MODULES = ("sanaphor.api", "sanaphor.analysis.builtin.front_end", "owlready2", "scipy.sparse.csgraph")
# Reading all of the KB would take ten seconds each time. It is counted, and what the dumps touch is read.
_KB_QUERIES = (
    "SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p",
    f"SELECT * {{ VALUES ?s {{ sana:kb dbr:{' dbr:'.join(_TOWNS)} }} {{ ?s ?p ?o }} UNION {{ ?o ?p ?s }} }}",
)


class State(NamedTuple):
    documents: dict[str, frozenset[str]]
    rest: frozenset[str]


def command(*arguments: str, store: object = STORE) -> int:
    with redirect_stderr(StringIO()):
        return cli.main([*arguments, "--store", str(store)])


def first_run() -> None:
    os.environ["SANAPHOR_CACHE"] = str(_CACHE)
    archive = _SMALL_STARTER if _SMALL_STARTER.exists() else STARTER
    Store.open_or_create(STORE, partial(unpacked_starter, archive)).close()


def compressing() -> None:
    """Close a store as a writer does that has written all of it."""
    tables._LEAST_NEW_BYTES, Folder.new_bytes = 1, lambda _: 1 << 40
    Store.open(STORE, write=True).close()


SCENARIOS = {
    "annotate": ("some", partial(command, "annotate", *_TEXTS, "--replace")),
    "remove": ("all", partial(command, "documents", "remove", *_TEXTS[2:])),
    "compress": ("all", compressing),
    "load": ("some", partial(command, "kb", "load", "dump.nt", "links.nt", "crew.ttl")),
    "unpack": (None, first_run),
}
"""Each has the store that it starts from, and its work."""


def prepare(is_small: bool) -> None:
    """Write small inputs, and stores with some and with all of the documents."""
    facts = (label(town) + typed(town, DBO.City) + redirect(f"Old_{town}", town) for town in _TOWNS)
    Path("dump.nt").write_text("".join(facts))
    Path("links.nt").write_text("".join(link(town, "Town") for town in _TOWNS * 2))
    Path("crew.ttl").write_text(f"{OWN}:ilka a dbo:Person ; rdfs:label 'Ilka Vorrander' .\n")
    if is_small:
        _SMALL_STARTER.write_bytes(lzma.compress("".join(label(f"T{n}") for n in range(10_000)).encode()))
    options = ["--no-starter"] if is_small else []
    assert command("kb", "load", "crew.ttl", *options, store="some") == 0
    with Path("crew.ttl").open("a") as file:
        file.write(":ilka skos:altLabel 'Vorrander' .\n")
    for name in _TEXTS:
        Path(name).write_text("Ilka Vorrander sailed. She came back.")
    assert command("annotate", *_TEXTS[::3], store="some") == 0
    for name in _TEXTS:
        Path(name).write_text(f"Ilka Vorrander wrote {name}. She gave it to Bo Tern, and he read it. " * 4)
    reset_store("some")
    assert command("annotate", *_TEXTS, "--replace") == 0
    STORE.rename("all")


def state() -> State:
    documents, rest = defaultdict(set), set()
    with suppress(FileNotFoundError), Store.open(STORE) as store:
        database: Any = store.database
        for graph in database.named_graphs():
            for quad in filterfalse(is_journal, database.quads_for_pattern(None, None, None, graph)):
                # A document gets its stamp once it is stored. Without one it is whole, and is done again.
                is_stamp = quad.predicate.value == str(SANA.inputStamp)
                is_document = graph.value.startswith("urn:sanaphor:doc:") and not is_stamp
                (documents[graph.value] if is_document else rest).add(str(quad))
        for query in _KB_QUERIES:
            rest.update(" ".join(map(str, row)) for row in database.query(query, prefixes=PREFIXES))
    return State({graph: frozenset(quads) for graph, quads in documents.items()}, frozenset(rest))


def undisturbed(work: Callable[[], object]) -> tuple[State, float, State]:
    """Return the store before, the processor time of the work, and the store after."""
    before, started = state(), process_time()
    work()
    return before, process_time() - started, state()


def trial_of(name: str) -> Trial:
    start, work = SCENARIOS[name]

    def reset() -> None:
        shutil.rmtree(_CACHE, ignore_errors=True)
        reset_store(start)

    def check() -> tuple[str, list[str]]:
        left, _, rerun = in_child(undisturbed, work)
        faults = [
            f"<{graph}> is torn"
            for graph in left.documents | before.documents
            if left.documents.get(graph) not in (before.documents.get(graph), after.documents.get(graph))
        ]
        faults += ["the rerun gives another store"] * (rerun != after)
        patterns = ("loading", "compressing", "oxigraph/bulk-*")
        litter = [*(path for pattern in patterns for path in STORE.glob(pattern)), *_CACHE.glob("unpacking")]
        faults += [f"{path} is left" for path in litter]
        return "before" if left == before else "after" if left == after else "between", faults

    reset()
    before, seconds, after = in_child(undisturbed, work)
    return Trial(reset, work, seconds, check)


if __name__ == "__main__":
    for module in _HEAVY_MODULES:
        import_module(module)
    # So that a small dump passes several checkpoints.
    parsing.BLOCK, writing.LINES_AT_ONCE = 20_000, 1000
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--small", action="store_true")
    arguments, sys.argv[1:] = parser.parse_known_args()
    sys.exit(run(__doc__, partial(prepare, arguments.small), SCENARIOS, trial_of))
