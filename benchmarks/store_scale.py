"""Processor time, memory and disk as a store grows to ten times its documents.

The documents are texts of 300 words from WikiCoref, annotated once and stored under many names.
"""

import argparse
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import psutil

from benchmarks.kb_load import gigabytes
from benchmarks.store_query import short_texts
from sanaphor import Sanaphor
from sanaphor.rdf.iris import named_iri


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=200, help="in the smaller run")
    count = parser.parse_args().documents
    with Sanaphor() as nlp:
        documents = list(nlp.annotate_many(islice(short_texts(), 20)))
    seconds = []
    print("| Documents | Processor time | MB of memory in each fifth | MB of disk each |\n|---|---|---|---|")
    for total in (count, 10 * count):
        with TemporaryDirectory() as folder:
            with Sanaphor(folder) as nlp, nlp.store.undo_on_error():
                empty, started, memory = gigabytes(Path(folder)), process_time(), []
                for number, document in enumerate(islice(cycle(documents), total), 1):
                    nlp.add(replace(document, iri=named_iri(f"{number}.txt")))
                    memory.append(psutil.Process().memory_info().rss / 1e6)
            seconds.append(process_time() - started)
            peaks = ", ".join(f"{max(memory[n * total // 5 : (n + 1) * total // 5]):.0f}" for n in range(5))
            disk = (gigabytes(Path(folder)) - empty) * 1000 / total
            print(f"| {total:,} | {seconds[-1]:.1f} s | {peaks} | {disk:.2f} |", flush=True)
    print(f"\nTen times the documents take {seconds[1] / seconds[0]:.1f} times as long")


if __name__ == "__main__":
    main()
