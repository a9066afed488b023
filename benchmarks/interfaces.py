"""Seconds from text to Turtle through each interface, for small and large inputs from Wikipedia (Linux).

Each cell has the time on the clock, and in brackets the processor's. Over HTTP that is the server's.
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import sanaphor
from benchmarks.kb_load import Cost, cost_of
from benchmarks.responses import print_row
from benchmarks.server import Client, server
from sanaphor.cores import usable_cores
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.wikitext import parse_article
from training.data import DATA

_WARM_UP = "Ada King wrote to Charles Babbage. She admired his engine."


def paragraphs() -> Iterator[str]:
    for page in read_dump(max(DATA.glob("wikipedia/sample/*.xml.bz2"))):
        if not page.redirect:
            yield from (p for p in parse_article(page.title, page.wikitext).text.split("\n") if len(p) > 200)


def inputs(shrink: int) -> dict[str, list[str]]:
    """No two share any text, so that no cache helps."""
    source = paragraphs()
    sentences = (s for p in source for s in re.split(r"(?<=[a-z]\.) (?=[A-Z])", p))

    def text(words: int) -> list[str]:
        taken = []
        while words > 0:
            taken.append(next(source))
            words -= len(taken[-1].split())
        return ["\n\n".join(taken)]

    lengths, counts = ([n // shrink for n in each] for each in ((2_000, 20_000, 200_000), (1_000, 10_000)))
    return {
        "One sentence": [next(sentences)],
        **{f"One text of {words:,} words": text(words) for words in lengths},
        **{f"{count:,} sentences, each a text": list(islice(sentences, count)) for count in counts},
    }


def on_the_command_line(texts: list[str], folder: Path) -> Cost:
    file = folder / "texts.jsonl"
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return cost_of("-m", "sanaphor", "annotate", file, "-o", folder / "out.ttl")


def in_python(texts: list[str], folder: Path, nlp: sanaphor.Sanaphor) -> None:
    sanaphor.write(nlp.annotate_many(texts), folder / "out.ttl")


def over_http(texts: list[str], port: int) -> None:
    """One request for each text, from one client more than there are cores."""
    clients = usable_cores() + 1

    def send(number: int) -> None:
        with closing(Client(port)) as client:
            for status, reply in map(client.annotate, texts[number::clients]):
                if status != 200:
                    raise RuntimeError(reply)

    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(send, range(clients)))


def timed(process: psutil.Process, work: Callable[..., None], *arguments: object) -> tuple[float, float]:
    """Return the seconds that the work takes on the clock, and those that it takes this process."""
    started, before = time.perf_counter(), sum(process.cpu_times()[:2])
    work(*arguments)
    return time.perf_counter() - started, sum(process.cpu_times()[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="make the inputs N times smaller")
    named = inputs(parser.parse_args().shrink)
    print_row("Input", "Words", "Python", "HTTP", "Command line", "Its peak memory")
    with TemporaryDirectory() as folder:
        # First, since a child's peak memory starts from its parent's.
        costs = [on_the_command_line(texts, Path(folder)) for texts in named.values()]
        with sanaphor.Sanaphor() as nlp, server() as (serving, port):
            in_python([_WARM_UP], Path(folder), nlp)
            over_http([_WARM_UP], port)
            for (name, texts), cost in zip(named.items(), costs, strict=True):
                python = timed(psutil.Process(), in_python, texts, Path(folder), nlp)
                times = python, timed(serving, over_http, texts, port), (cost.seconds, cost.cpu_seconds)
                cells = (f"{clock:.3g} s ({processor:.3g})" for clock, processor in times)
                words = sum(len(text.split()) for text in texts)
                print_row(name, f"{words:,}", *cells, f"{cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
