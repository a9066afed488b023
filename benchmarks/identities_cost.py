"""What identities add to storing real news, and how long a correction takes. Times are processor time.

Two new stores get the same annotated articles in turns, one with identities and one without. Nearly every
name is new to so small a store, which is the dearest case.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from sanaphor import Document, Sanaphor
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.rdf.iris import named_iri
from sanaphor.store.store import Store
from training.data import json_lines


def seconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started


def storing(documents: list[Document], folder: Path) -> Counter[str]:
    plain, nlp = Store.open_or_create(folder / "plain", unpacked_starter), Sanaphor(folder / "full")
    times = Counter[str]()
    # This loads the tables of names, which a process does once.
    for store in (plain, nlp):
        store.remove(store.add(replace(documents[0], iri=named_iri("first"))), erase=False)
    for document in documents:
        times["plain"] += seconds(partial(plain.add, document))
        times["full"] += seconds(partial(nlp.add, document))
    times["plain"] += seconds(plain.close)
    times["full"] += seconds(nlp.close)
    return times


def correcting(nlp: Sanaphor, documents: list[Document]) -> None:
    def link(document: Document) -> None:
        entity = f"urn:staff:{len(nlp.corrections())}"
        nlp.correct(str(document.iri), document.mentions[0].span, entity=entity)
        assert nlp.query(f"ASK {{ ?cluster sana:identity <{entity}> }}")

    def join(document: Document) -> None:
        a, b = (cluster.mentions[0] for cluster in document.clusters[-2:])
        nlp.correct(str(document.iri), b.span, together=a.span)
        one, other = (f"<{document.iri}#offset_{mention.begin}_{mention.end}>" for mention in (a, b))
        assert nlp.query(f"ASK {{ {one} sana:inCluster ?cluster . {other} sana:inCluster ?cluster }}")

    def merge(a: str, b: str) -> None:
        nlp.merge_entities(a, b)
        survivor = nlp.entity(a).iri
        assert all(nlp.query(f"ASK {{ <{iri}> sana:mergedInto? <{survivor}> }}") for iri in (a, b))

    unknown = [person.iri for person in nlp.entities("person") if not person.is_linked][:40]
    words = median(len(document.text.split()) for document in documents)
    print(f"The articles have about {words:.0f} words.")
    print(
        "\n| Correction, until a query shows it | Median | Slowest | Median by the clock |\n|---|---|---|---|"
    )
    for name, works in (
        (
            "A merge of two identities",
            [partial(merge, *unknown[n : n + 2]) for n in range(0, len(unknown) - 1, 2)],
        ),
        ("A link", [partial(link, document) for document in documents]),
        ("Two mentions together, which annotates again", [partial(join, document) for document in documents]),
    ):
        used, waited = [], []
        for work in works:
            started = perf_counter()
            used.append(seconds(work))
            waited.append(perf_counter() - started)
        print(f"| {name} | {median(used):.2f} s | {max(used):.2f} s | {median(waited):.2f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=80)
    rows = json_lines("text/wikinews.jsonl.gz")[: parser.parse_args().documents]
    with Sanaphor() as nlp:
        nlp.annotate("The model loads now.")
        started = process_time()
        documents = [nlp.annotate(Document(row["text"], named_iri(str(n)))) for n, row in enumerate(rows)]
        annotating = process_time() - started
    with TemporaryDirectory() as folder:
        times = storing(documents, Path(folder))
        added = times["full"] - times["plain"]
        each = 1000 * times["plain"] / len(documents)
        print(f"Storing takes {each:.1f} ms for each of {len(documents)} articles.")
        print(f"Identities add {added / times['plain']:.0%} to that, ", end="")
        print(f"and {added / (annotating + times['plain']):.1%} to annotating and storing.")
        with Sanaphor(Path(folder, "full")) as nlp:
            nlp.annotate("The model loads now.")
            correcting(nlp, documents[:15])


if __name__ == "__main__":
    main()
