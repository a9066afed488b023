"""What HTTP adds to a short text; then eight clients at once, beside a query that has to be stopped."""

import argparse
import http.client
import os
import re
import secrets
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import psutil

from sanaphor import Sanaphor
from sanaphor.cores import usable_cores
from sanaphor.formats.registry import writer_for

TOKEN = secrets.token_hex()
_CLIENTS = 8
_QUERY_SECONDS = 5
_PEOPLE = ("Hosni Mubarak", "Barack Obama", "Albert Einstein", "Charles Darwin", "Zed Quuxley")
_PLACES = ("Egypt", "Canada", "Paris", "Tokyo")
_TEXTS = [f"{person} went to {place}. He liked it there." for person in _PEOPLE for place in _PLACES]
_RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f }"


class Client:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.close = self._connection.close

    def annotate(self, text: str) -> tuple[int, str]:
        return self._post("/annotate", text, "text/plain")

    def ask(self, query: str) -> tuple[int, str]:
        return self._post("/sparql", urlencode({"query": query}), "application/x-www-form-urlencoded")

    def _post(self, path: str, body: str, media_type: str) -> tuple[int, str]:
        headers = {"Content-Type": media_type, "Accept": "text/turtle, text/csv"}
        self._connection.request("POST", path, body.encode(), headers)
        reply = self._connection.getresponse()
        return reply.status, reply.read().decode()


@contextmanager
def server(*options: str) -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-m", "sanaphor", "serve", "--port", "0", f"--query-seconds={_QUERY_SECONDS}"]
    environment = os.environ | ({"SANAPHOR_TOKEN": TOKEN} if "--edit" in options else {})
    with subprocess.Popen(
        [*command, *options], stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            line = process.stderr.readline()
            if not (address := re.search(r"127.0.0.1:(\d+)", line)):
                sys.exit(f"the server did not start: {line}")
            yield psutil.Process(process.pid), int(address[1])
        finally:
            process.terminate()
            sys.stderr.write(process.stderr.read())


def turtle(nlp: Sanaphor, text: str) -> str:
    return "".join(writer_for(None, "turtle")([nlp.annotate(text)]))


def overhead(nlp: Sanaphor, port: int) -> None:
    """The two sides take turns, so that a busy machine slows both."""
    direct, served = [], []
    with closing(Client(port)) as client:
        for text in _TEXTS * 10:
            for times, run in ((direct, lambda text: turtle(nlp, text)), (served, client.annotate)):
                started = time.perf_counter()
                run(text)
                times.append(1000 * (time.perf_counter() - started))
    here, there = statistics.median(direct), statistics.median(served)
    print(f"A short text, median of {len(direct)}: {here:.1f} ms in Python, {there:.1f} ms over HTTP")
    print(f"HTTP adds {there - here:.1f} ms")


def ordinary_client(port: int, number: int, expected: dict[str, str], deadline: float) -> Counter[str]:
    """Every fourth request is a query."""
    outcomes: Counter[str] = Counter()
    with closing(Client(port)) as client:
        while time.monotonic() < deadline:
            number += 1
            if number % 4:
                text = _TEXTS[number % len(_TEXTS)]
                (status, answer), right = client.annotate(text), expected[text]
            else:
                query = f"SELECT ({number} AS ?n) ?name {{ dbr:Egypt rdfs:label ?name }}"
                (status, answer), right = client.ask(query), f"n,name\r\n{number},Egypt\r\n"
            outcomes["errors" if status != 200 else "right" if answer == right else "wrong"] += 1
    return outcomes


def runaway_client(port: int, deadline: float) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    with closing(Client(port)) as client:
        while time.monotonic() < deadline:
            outcomes["stopped" if client.ask(_RUNAWAY)[0] == 504 else "errors"] += 1
    return outcomes


def megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        try:
            total += process.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6


def load(process: psutil.Process, port: int, expected: dict[str, str], seconds: float) -> bool:
    deadline, samples = time.monotonic() + seconds, []
    with ThreadPoolExecutor(_CLIENTS + 1) as threads:
        clients = [threads.submit(ordinary_client, port, n * 7, expected, deadline) for n in range(_CLIENTS)]
        clients.append(threads.submit(runaway_client, port, deadline))
        while time.monotonic() < deadline:
            samples.append((megabytes([process]), megabytes(process.children())))
            time.sleep(seconds / 120)
    outcomes = sum((client.result() for client in clients), Counter())
    print(
        f"{_CLIENTS} clients for {seconds:g} s: {outcomes['right']:,} right answers, "
        f"{outcomes['wrong']} wrong, {outcomes['errors']} errors; {outcomes['stopped']} runaways stopped"
    )
    quarters = [samples[len(samples) * n // 4 : len(samples) * (n + 1) // 4] for n in range(4)]
    for side, name in enumerate(("server", "query processes")):
        peaks = (f"{max(sample[side] for sample in quarter):.0f}" for quarter in quarters)
        print(f"Peak memory of the {name} in each quarter: {', '.join(peaks)} MB")
    return not (outcomes["wrong"] or outcomes["errors"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long the eight clients run")
    arguments = parser.parse_args()
    with Sanaphor() as nlp, server() as (process, port):
        expected = {text: turtle(nlp, text) for text in _TEXTS}
        print(f"{usable_cores()} cores, on loopback, with the starter KB")
        overhead(nlp, port)
        sys.exit(not load(process, port, expected, arguments.seconds))


if __name__ == "__main__":
    main()
