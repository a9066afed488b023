"""Kills a piece of work at random moments, for the benchmarks `kills` and `identities_kills` (Unix).

The kill is a signal that no code handles, sent once the process has used a random share of the processor
time that the work needs, so a busy machine does not shift it. A run that ends before its kill is not counted.
"""

import argparse
import os
import random
import shutil
import signal
import sys
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir, suppress
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sanaphor.vocabulary import SANA

STORE = Path("work")
_COLUMNS = ("before", "between", "after", "faults")


class Trial(NamedTuple):
    reset: Callable[[], object]
    work: Callable[[], object]
    seconds: float
    """The processor time of the work when nothing disturbs it."""
    check: Callable[[], tuple[str, list[str]]]
    """Says whether a kill has left the store as "before", "between" or as "after", and lists the faults."""


def in_child(work: Callable[..., Any], *arguments: object) -> Any:
    """A fork starts at once. This process opens no store and no model, whose threads a fork would lack."""
    with ProcessPoolExecutor(1, get_context("fork")) as child:
        return child.submit(work, *arguments).result()


def reset_store(start: str | None) -> None:
    """Make the store a copy of this one, or else remove it. The two share their tables."""

    def copy(file: str, place: str) -> None:
        (os.link if file.endswith(".sst") else shutil.copyfile)(file, place)

    shutil.rmtree(STORE, ignore_errors=True)
    if start:
        shutil.copytree(start, STORE, copy_function=copy)


def is_journal(quad: Any) -> bool:
    """Whether it only counts the changes, which differ between a run and a run that was resumed."""
    return quad.predicate.value == str(SANA.journalEntry)


def _disturbed(work: Callable[[], object], seconds: float, ctrl_c: bool) -> bool:
    """Return whether the signal came in time, if the process lives to tell."""
    signal.signal(signal.SIGPROF, signal.default_int_handler if ctrl_c else signal.SIG_DFL)
    with suppress(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        status = work()
        remaining, _ = signal.setitimer(signal.ITIMER_PROF, 0)
        assert status in (None, 0, 130), status
        return not remaining
    return True


def _tally(name: str, trial: Trial, count: int, moments: random.Random, ctrl_c: bool) -> Counter[str]:
    tally = Counter[str]()
    while tally["kills"] < count:
        trial.reset()
        share = moments.uniform(0.01, 1)
        with suppress(BrokenProcessPool):
            if not in_child(_disturbed, trial.work, share * trial.seconds, ctrl_c):
                continue
        stage, faults = trial.check()
        tally.update(["kills", stage, *["faults"] * len(faults)])
        for fault in faults:
            print(f"{name}, stopped at {share:.0%}: {fault}", file=sys.stderr)
    return tally


def run(
    description: str, prepare: Callable[[], None], names: Collection[str], trial_of: Callable[[str], Trial]
) -> int:
    """Read the options, and print a row for each scenario. Return the exit status."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"by default: {', '.join(names)}")
    parser.add_argument("--kills", type=int, default=30, help="in each scenario")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ctrl-c", action="store_true", help="interrupt, in place of killing")
    arguments = parser.parse_args()
    moments, failures = random.Random(arguments.seed), 0
    print("| During | Store as before | In between | As after | Faults |\n|---|---|---|---|---|", flush=True)
    with TemporaryDirectory() as folder, chdir(folder):
        in_child(prepare)
        for name in arguments.scenarios or names:
            tally = _tally(name, trial_of(name), arguments.kills, moments, arguments.ctrl_c)
            print(f"| {name} | {' | '.join(str(tally[column]) for column in _COLUMNS)} |", flush=True)
            failures += tally["faults"]
    return int(failures > 0)
