"""The time of "which sentences mention a politician?" over many stored documents.

A document is four of GAP's Wikipedia passages, about 290 words. Each is stored under several names.
"""

import argparse
import csv
import io
import shutil
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sanaphor import Sanaphor
from sanaphor.rdf.iris import named_iri
from sanaphor.store.examples import example_queries
from training.data import DATA, text_of

_PASSAGES = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--distinct", type=int, default=100, help="how many texts to annotate")
    parser.add_argument("--kb", type=Path, help="start from a copy of this store, not from the starter KB")
    arguments = parser.parse_args()
    table = io.StringIO(text_of(next((DATA / "gap").glob("*development*"))))
    passages = [row["Text"] for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]
    texts = ("\n\n".join(passages[i * _PASSAGES : (i + 1) * _PASSAGES]) for i in range(arguments.distinct))
    with TemporaryDirectory() as folder:
        store = Path(folder, "store")
        if arguments.kb:
            shutil.copytree(arguments.kb, store)
        with Sanaphor(store) as nlp:
            documents = list(nlp.annotate_many(texts))
            for number in range(arguments.documents):
                nlp.add(replace(documents[number % len(documents)], iri=named_iri(f"{number}.txt")))
        with Sanaphor(kb=store) as nlp:
            for run in ("first", "second"):
                started, cpu = time.perf_counter(), time.process_time()
                rows = nlp.query(example_queries()["politicians"])
                seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
                print(f"{run} run: {len(rows):,} distinct rows in {seconds:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    main()
