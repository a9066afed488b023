"""Words per second from text to linked Turtle, against fastcoref's FCoref, which only resolves."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import sanaphor
from sanaphor.cores import usable_cores
from training.data import DATA

_BEST_LENGTH_FOR_FCOREF = 300
_WARM_UP = ["Ada King wrote to Charles Babbage. She admired his engine."] * 3


def articles() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted((DATA / "wikicoref" / "text").iterdir())]


def in_short_texts(texts: list[str]) -> list[str]:
    return [
        " ".join(words[start : start + _BEST_LENGTH_FOR_FCOREF])
        for words in map(str.split, texts)
        for start in range(0, len(words), _BEST_LENGTH_FOR_FCOREF)
    ]


def our_seconds(
    texts: list[str], clock: Callable[[], float] = time.perf_counter, model: str | None = None
) -> float:
    """A new pipeline each time, so that no round finds the KB's answers already cached."""
    with sanaphor.Sanaphor(model=model) as nlp, tempfile.TemporaryDirectory() as folder:
        list(nlp.annotate_many(_WARM_UP))
        started = clock()
        sanaphor.write(nlp.annotate_many(texts), Path(folder, "out.ttl"))
        return clock() - started


def their_seconds(baseline: subprocess.Popen, texts: list[str]) -> float:
    print(json.dumps(texts), file=baseline.stdin, flush=True)
    return float(baseline.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter of an environment with fastcoref")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    short, model = in_short_texts(articles()), arguments.model
    count = sum(len(text.split()) for text in short)
    command = [arguments.python, str(Path(__file__).with_name("fastcoref_side.py")), str(usable_cores())]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as baseline:
        their_seconds(baseline, short[:5])
        rounds = [
            (our_seconds(short, model=model), their_seconds(baseline, short)) for _ in range(arguments.rounds)
        ]
    ours, theirs = (count / statistics.median(seconds) for seconds in zip(*rounds, strict=True))
    print(
        f"{count:,} words in {len(short)} texts, {usable_cores()} cores, median of {arguments.rounds} rounds"
    )
    print(f"Sanaphor: {ours:,.0f} words/s\nFCoref: {theirs:,.0f} words/s\nratio: {ours / theirs:.1f}")
    print(f"Sanaphor on the whole articles: {count / our_seconds(articles(), model=model):,.0f} words/s")


if __name__ == "__main__":
    main()
