"""Kill a process while it corrects, merges or migrates a store, and check what it leaves (Unix).

The store must be exactly as after some whole number of the steps, with every step that had returned.
A reader's identities must agree with the store's graph, and the next writer must be able to finish the job.
The new store has the real starter KB, and the old one is a small store that release 0.2.0 wrote.
"""

import sys
import tarfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

from benchmarks.killing import STORE, Trial, in_child, is_journal, reset_store, run
from sanaphor.corpus.calls import CorpusCalls
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.store.store import Store
from tests.corpus.texts import assert_in_step, document

_OLD_STORE = Path(__file__).parents[1] / "tests" / "store" / "release_0_2_0" / "store.tar.xz"
_DONE = Path("done")
_NAMES = [
    f"{first} {last}" for first in ("Jago", "Piran", "Denzil") for last in ("Trewin", "Hosken", "Angove")
]

Step = Callable[[CorpusCalls], object]
SCENARIOS: dict[str, tuple[str, list[Step]]] = {
    "corrections": (
        "new",
        [
            lambda corpus: corpus.correct("0", "He", apart=_NAMES[0]),
            lambda corpus: corpus.link_entity(_NAMES[1], "urn:staff:1"),
            lambda corpus: corpus.unlink_entity("urn:place:1"),
            lambda corpus: corpus.correct("2", _NAMES[3], someone_else=True),
            lambda corpus: corpus.undo(2),
        ],
    ),
    "merges": (
        "new",
        [
            *(lambda corpus, name=name: corpus.merge_entities(_NAMES[0], name) for name in _NAMES[1:5]),
            lambda corpus: corpus.undo(2),
        ],
    ),
    "migration": ("store", [lambda corpus: None]),
}
"""Each has the store that it starts from, and its steps. Opening an old store for writing migrates it."""


def prepare() -> None:
    with tarfile.open(_OLD_STORE) as archive:
        archive.extractall(filter="data")
    with Store.open_or_create(Path("new"), unpacked_starter) as store:
        CorpusCalls(store)
        for number in range(2 * len(_NAMES)):
            a, b = _NAMES[number % len(_NAMES)], _NAMES[(number + 1) % len(_NAMES)]
            source = f"[{a}]1 met [{b}]2 in [Polvarth]3. [He]1 left."
            store.add(document(str(number), source, links={3: "urn:place:1"}, types={3: "place"}))


def work(name: str, first: int, stop: int | None) -> float:
    """Take these steps of a scenario, note each that returns, and return the processor time."""
    started = process_time()
    with Store.open(STORE, write=True) as store, _DONE.open("wb", buffering=0) as done:
        corpus = CorpusCalls(store)
        for step in SCENARIOS[name][1][first:stop]:
            step(corpus)
            done.write(b".")
    return process_time() - started


def state() -> tuple[frozenset[str], bool]:
    """Return the quads of the named graphs, and whether a reader's identities agree with them."""
    with Store.open(STORE) as store:
        graphs = (
            store.database.quads_for_pattern(None, None, None, g) for g in store.database.named_graphs()
        )
        quads = frozenset(str(quad) for graph in graphs for quad in graph if not is_journal(quad))
        try:
            corpus = CorpusCalls(store)
            assert corpus.entities()
            if any("displayName" in quad for quad in quads):
                assert_in_step(corpus)
        except AssertionError:
            return quads, False
    return quads, True


def all_steps(name: str) -> None:
    work(name, 0, None)


def trial_of(name: str) -> Trial:
    start, steps = SCENARIOS[name]

    def reset() -> None:
        reset_store(start)
        _DONE.write_bytes(b"")

    def check() -> tuple[str, list[str]]:
        left, returned = in_child(state), len(_DONE.read_bytes())
        if left not in states:
            return "between", ["half done"]
        reached = states.index(left)
        stage = "before" if reached == 0 else "after" if reached == len(steps) else "between"
        if reached < returned:
            return stage, ["a step is lost"]
        in_child(work, name, reached, len(steps))
        return stage, ["finishing gives another store"] * (in_child(state) != states[-1])

    reset()
    states = [in_child(state)]
    for number in range(1, len(steps) + 1):
        reset()
        seconds = in_child(work, name, 0, number)
        states.append(in_child(state))
    return Trial(reset, partial(all_steps, name), seconds, check)


if __name__ == "__main__":
    sys.exit(run(__doc__, prepare, SCENARIOS, trial_of))
