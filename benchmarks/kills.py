"""Kill the commands that write to a store, at random moments, and check what they leave (Unix).

After each kill the store must open, each document must be as before or as after, and a rerun must give the
store of an undisturbed run. The kill is a signal that no code handles, sent once the process has used a
random share of the processor time that the command needs, so a busy machine does not shift it. A run
that ends before its kill is not counted.
"""

import argparse
import lzma
import os
import random
import shutil
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, redirect_stderr, suppress
from functools import partial
from importlib import import_module
from io import StringIO
from itertools import filterfalse
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

from sanaphor import cli
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.syntax import parsing
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.store.store import Store
from sanaphor.vocabulary import DBO, SANA
from tests.ingest.load.dump_lines import OWN, label, link, redirect, typed

_STORE, _CACHE = Path("store"), Path("cache")
_TEXTS = [f"{number}.txt" for number in range(12)]
_HEAVY_MODULES = ("sanaphor.api", "sanaphor.analysis.builtin.front_end", "owlready2", "scipy.sparse.csgraph")


class State(NamedTuple):
    documents: dict[str, frozenset[str]]
    kb: frozenset[str]


class Scenario(NamedTuple):
    start: str | None
    """The store that it begins with a copy of."""
    work: Callable[[], object]


def command(*arguments: str, store: object = _STORE) -> int:
    with redirect_stderr(StringIO()):
        return cli.main([*arguments, "--store", str(store)])


def first_run() -> None:
    Store.open_or_create(_STORE, partial(unpacked_starter, Path("starter.ttl.xz"))).close()


SCENARIOS = {
    "annotate --store": Scenario("some", partial(command, "annotate", *_TEXTS, "--replace")),
    "kb load": Scenario("some", partial(command, "kb", "load", "dump.nt", "links.nt", "crew.ttl")),
    "documents remove": Scenario("all", partial(command, "documents", "remove", *_TEXTS[2:])),
    "first unpacking": Scenario(None, first_run),
}


def prepare() -> None:
    """Small inputs, and stores with some and with all of the documents."""
    towns = [f"Town_{number}" for number in range(600)]
    facts = (label(town) + typed(town, DBO.City) + redirect(f"Old_{town}", town) for town in towns)
    Path("dump.nt").write_text("".join(facts))
    Path("links.nt").write_text("".join(link(town, "Town") for town in towns * 2))
    Path("starter.ttl.xz").write_bytes(lzma.compress("".join(label(f"T{n}") for n in range(10_000)).encode()))
    Path("crew.ttl").write_text(f"{OWN}:ilka a dbo:Person ; rdfs:label 'Ilka Vorrander' .\n")
    assert command("kb", "load", "crew.ttl", "--no-starter", store="some") == 0
    with Path("crew.ttl").open("a") as file:
        file.write(":ilka skos:altLabel 'Vorrander' .\n")
    for name in _TEXTS:
        Path(name).write_text("Ilka Vorrander sailed. She came back.")
    assert command("annotate", *_TEXTS[::3], store="some") == 0
    for name in _TEXTS:
        Path(name).write_text(f"Ilka Vorrander wrote {name}. She gave it to Bo Tern, and he read it. " * 4)
    shutil.copytree("some", "all")
    assert command("annotate", *_TEXTS, "--replace", store="all") == 0


def is_journal(quad: Any) -> bool:
    """Whether it only counts the changes, which differ between a run and a run that was resumed."""
    return quad.predicate.value == str(SANA.journalEntry)


def state() -> State:
    documents, kb = defaultdict(set), set()
    with suppress(FileNotFoundError), Store.open(_STORE) as store:
        for quad in filterfalse(is_journal, store.database):
            graph = str(quad.graph_name)
            (documents[graph] if graph.startswith("<urn:sanaphor:doc:") else kb).add(str(quad))
    return State({graph: frozenset(quads) for graph, quads in documents.items()}, frozenset(kb))


def undisturbed(work: Callable[[], object]) -> tuple[State, float, State]:
    """The store before, the processor time of the work, and the store after."""
    before, started = state(), process_time()
    work()
    return before, process_time() - started, state()


def disturbed(work: Callable[[], object], seconds: float, ctrl_c: bool) -> bool:
    """Whether the signal came in time, if the process lives to tell."""
    signal.signal(signal.SIGPROF, signal.default_int_handler if ctrl_c else signal.SIG_DFL)
    with suppress(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        status = work()
        remaining, _ = signal.setitimer(signal.ITIMER_PROF, 0)
        assert status in (None, 0, 130), status
        return not remaining
    return True


def in_child(work: Callable[..., Any], *arguments: object) -> Any:
    """A fork starts at once. This process opens no store and no model, whose threads a fork would lack."""
    with ProcessPoolExecutor(1, get_context("fork")) as child:
        return child.submit(work, *arguments).result()


def reset(start: str | None) -> None:
    for folder in (_STORE, _CACHE):
        shutil.rmtree(folder, ignore_errors=True)
    if start:
        shutil.copytree(start, _STORE)


def faults(left: State, rerun: State, before: State, after: State) -> list[str]:
    found = [
        f"{graph} is torn"
        for graph in left.documents | before.documents
        if left.documents.get(graph) not in (before.documents.get(graph), after.documents.get(graph))
    ]
    found += ["the rerun gives another store"] * (rerun != after)
    litter = [*_STORE.glob("loading"), *_STORE.glob("oxigraph/bulk-*"), *_CACHE.glob("unpacking")]
    return found + [f"{path} is left" for path in litter]


def trials(name: str, count: int, moments: random.Random, ctrl_c: bool) -> Counter[str]:
    start, work = SCENARIOS[name]
    reset(start)
    before, seconds, after = in_child(undisturbed, work)
    tally = Counter[str]()
    while tally["stopped"] < count:
        reset(start)
        share = moments.uniform(0.01, 1)
        with suppress(BrokenProcessPool):
            if not in_child(disturbed, work, share * seconds, ctrl_c):
                continue
        tally["stopped"] += 1
        left, _, rerun = in_child(undisturbed, work)
        tally["before" if left == before else "after" if left == after else "between"] += 1
        for fault in faults(left, rerun, before, after):
            tally["faults"] += 1
            print(f"{name}, stopped at {share:.0%}: {fault}", file=sys.stderr)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ctrl-c", action="store_true", help="interrupt, in place of killing")
    arguments = parser.parse_args()
    for module in _HEAVY_MODULES:
        import_module(module)
    # So that a small dump passes several checkpoints.
    parsing.BLOCK, writing.LINES_AT_ONCE = 20_000, 1000
    os.environ["SANAPHOR_CACHE"] = str(_CACHE)
    moments, failures = random.Random(arguments.seed), 0
    print("| Command | Store as before | In between | As after | Faults |\n|---|---|---|---|---|", flush=True)
    with TemporaryDirectory() as folder, chdir(folder):
        in_child(prepare)
        for name in SCENARIOS:
            tally = trials(name, arguments.kills // len(SCENARIOS), moments, arguments.ctrl_c)
            counts = (str(tally[key]) for key in ("before", "between", "after", "faults"))
            print(f"| {name} | {' | '.join(counts)} |", flush=True)
            failures += tally["faults"]
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
