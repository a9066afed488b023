"""Kill a process while it corrects, merges or migrates a store, and check what it leaves (Unix).

The kills fall as in `benchmarks.kills`. The store must be exactly as after some whole number of the steps,
with every step that had returned. A reader's identities must agree with the store's graph, and the next
writer must be able to finish the job.
"""

import argparse
import random
import shutil
import sys
import tarfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.kills import disturbed, in_child, is_journal
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.store.store import Store
from tests.corpus.texts import assert_in_step, document

_OLD_STORE = Path(__file__).parents[1] / "tests" / "store" / "release_0_2_0" / "store.tar.xz"
_STORE, _DONE = Path("work"), Path("done")
_NAMES = [
    f"{first} {last}" for first in ("Jago", "Piran", "Denzil") for last in ("Trewin", "Hosken", "Angove")
]

Step = Callable[[CorpusCalls], object]
SCENARIOS: dict[str, tuple[str, list[Step]]] = {
    "Corrections": (
        "new",
        [
            lambda corpus: corpus.correct("0", "He", apart=_NAMES[0]),
            lambda corpus: corpus.link_entity(_NAMES[1], "urn:staff:1"),
            lambda corpus: corpus.unlink_entity("urn:place:1"),
            lambda corpus: corpus.correct("2", _NAMES[3], someone_else=True),
            lambda corpus: corpus.undo(2),
        ],
    ),
    "Merges": (
        "new",
        [
            *(lambda corpus, name=name: corpus.merge_entities(_NAMES[0], name) for name in _NAMES[1:5]),
            lambda corpus: corpus.undo(2),
        ],
    ),
    "The migration": ("store", [lambda corpus: None]),
}
"""Each has the store that it starts from, and its steps. Opening an old store for writing migrates it."""


def prepare() -> None:
    with tarfile.open(_OLD_STORE) as archive:
        archive.extractall(filter="data")
    with Store.open_or_create(Path("new")) as store:
        CorpusCalls(store)
        for number in range(2 * len(_NAMES)):
            a, b = _NAMES[number % len(_NAMES)], _NAMES[(number + 1) % len(_NAMES)]
            source = f"[{a}]1 met [{b}]2 in [Polvarth]3. [He]1 left."
            store.add(document(str(number), source, links={3: "urn:place:1"}, types={3: "place"}))


def work(name: str, first: int, stop: int | None) -> float:
    """Take these steps of a scenario, note each that returns, and return the processor time."""
    started = process_time()
    with Store.open(_STORE, write=True) as store, _DONE.open("wb", buffering=0) as done:
        corpus = CorpusCalls(store)
        for step in SCENARIOS[name][1][first:stop]:
            step(corpus)
            done.write(b".")
    return process_time() - started


def state() -> tuple[frozenset[str], bool]:
    """Return the store's quads, and whether a reader's identities agree with them."""
    with Store.open(_STORE) as store:
        quads = frozenset(str(quad) for quad in store.database if not is_journal(quad))
        try:
            corpus = CorpusCalls(store)
            assert corpus.entities()
            if any("displayName" in quad for quad in quads):
                assert_in_step(corpus)
        except AssertionError:
            return quads, False
    return quads, True


def reset(start: str) -> None:
    shutil.rmtree(_STORE, ignore_errors=True)
    shutil.copytree(start, _STORE)
    _DONE.write_bytes(b"")


def trials(name: str, count: int, moments: random.Random) -> Counter[str]:
    start, steps = SCENARIOS[name]
    reset(start)
    states = [in_child(state)]
    for number in range(1, len(steps) + 1):
        reset(start)
        seconds = in_child(work, name, 0, number)
        states.append(in_child(state))
    tally = Counter[str]()
    while tally["kills"] < count:
        reset(start)
        share = moments.uniform(0.01, 1)
        with suppress(BrokenProcessPool):
            in_child(disturbed, partial(quietly, name), share * seconds, False)
            continue
        tally["kills"] += 1
        left, returned = in_child(state), len(_DONE.read_bytes())
        reached = states.index(left) if left in states else None
        tally["before" if reached == 0 else "after" if reached == len(steps) else "between"] += 1
        if reached is None or reached < returned:
            fault = "half done" if reached is None else "a step is lost"
        else:
            in_child(work, name, reached, len(steps))
            fault = "" if in_child(state) == states[-1] else "finishing gives another store"
        if fault:
            tally["faults"] += 1
            print(f"{name}, killed at {share:.0%}: {fault}", file=sys.stderr)
    return tally


def quietly(name: str) -> None:
    work(name, 0, None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=102)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    moments, failures = random.Random(arguments.seed), 0
    print(
        "| During | Store as before | After some steps | As after | Faults |\n|---|---|---|---|---|",
        flush=True,
    )
    with TemporaryDirectory() as folder, chdir(folder):
        in_child(prepare)
        for name in SCENARIOS:
            tally = trials(name, arguments.kills // len(SCENARIOS), moments)
            counts = (str(tally[key]) for key in ("before", "between", "after", "faults"))
            print(f"| {name} | {' | '.join(counts)} |", flush=True)
            failures += tally["faults"]
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
