"""The time of "which sentences mention a politician?" over many stored documents.

The documents are WikiCoref, which is rich in politicians, cut into texts of 300 words. Each is stored under
several names, so there are fewer distinct rows than mentions.
"""

import argparse
import shutil
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import articles, in_short_texts
from sanaphor import Sanaphor
from sanaphor.rdf.iris import named_iri
from sanaphor.store.sparql.examples import example_queries

_MENTIONS = "SELECT DISTINCT ?m { ?m itsrdf:taClassRef/sana:ancestor dbo:Politician }"


def short_texts() -> list[str]:
    return in_short_texts([" ".join(articles())])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--kb", type=Path, help="start from a copy of this store, not from the starter KB")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        store = Path(folder, "store")
        if arguments.kb:
            shutil.copytree(arguments.kb, store)
        with Sanaphor(store) as nlp:
            documents = list(nlp.annotate_many(short_texts()))
            for number in range(arguments.documents):
                nlp.add(replace(documents[number % len(documents)], iri=named_iri(f"{number}.txt")))
        with Sanaphor(kb=store) as nlp:
            for run in ("first", "second"):
                started, cpu = time.perf_counter(), time.process_time()
                rows = nlp.query(example_queries()["politicians"])
                seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
                print(f"{run} run: {len(rows):,} distinct rows in {seconds:.2f} s ({cpu:.2f} s of CPU)")
            print(f"{len(nlp.query(_MENTIONS)):,} mentions of a politician")


if __name__ == "__main__":
    main()
