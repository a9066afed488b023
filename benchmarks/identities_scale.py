"""Storing, listing and showing identities as a store grows. Times are processor time.

Annotating so many texts would take hours, so the documents are made up, and come annotated. Each has two
sentences and three names: a linked place, and two people who recur by Zipf's law. Their first names and
surnames are as common as real ones, and one in five is given by surname alone, so some names are crowded.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import accumulate, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.store_size import python_seconds
from sanaphor import Document, Sanaphor
from sanaphor.corpus.identities.frequencies import rarities
from sanaphor.vocabulary import DBR
from tests.corpus.texts import document

_PEOPLE, _PLACES, _TOPIC_WORDS = 200_000, 2_000, 12
_SIZES = (1_000, 5_000, *range(10_000, 1_000_000, 10_000))


def documents() -> Iterator[Document]:
    chance, words = random.Random(0), sorted(rarities("ordinary_words"))

    def names(part: str) -> list[str]:
        table = rarities(part)
        shares = [10**-rarity for rarity in table.values()]
        listed = chance.choices(list(table), shares, k=_PEOPLE)
        # The rest of the people have names that are too rare to be listed.
        rare = ("".join(chance.choices("bdgklmnprstv", k=4)).replace("", "a")[1:] for _ in listed)
        share = sum(shares)
        return [
            (name if chance.random() < share else other).title()
            for name, other in zip(listed, rare, strict=True)
        ]

    people = list(zip(names("first_names"), names("surnames"), strict=True))
    zipf = list(accumulate(1 / rank for rank in range(1, _PEOPLE + 1)))
    for number in count():
        one, other = chance.choices(range(_PEOPLE), cum_weights=zipf, k=2)
        (place,) = chance.choices(range(_PLACES), cum_weights=zipf[:_PLACES])
        a, b = (" ".join(people[person][chance.random() < 0.2 :]) for person in (one, other))
        topic = " ".join(chance.sample(random.Random(one).sample(words, 2 * _TOPIC_WORDS), _TOPIC_WORDS))
        source = f"[{a}]1 met [{b}]2 in [Town{place}]3. [They]1 spoke of {topic}."
        yield document(str(number), source, links={3: DBR[f"Town{place}"]}, types={3: "place"})


def command_seconds(*arguments: str) -> str:
    used, waited = python_seconds("-m", "sanaphor", *arguments)
    return f"{used:.2f} s ({waited:.2f} s by the clock)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the store here, and leave it")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        store, source = arguments.keep or Path(folder, "store"), documents()
        print("| Documents in the store | Time for each since the last row |\n|---|---|")
        with Sanaphor(store, starter=False) as nlp:
            stored = 0
            for size in sorted(
                {size for size in _SIZES if size < arguments.documents} | {arguments.documents}
            ):
                batch, started = list(islice(source, size - stored)), process_time()
                for each in batch:
                    nlp.add(each)
                nlp.store.flush()
                print(f"| {size:,} | {1000 * (process_time() - started) / len(batch):.1f} ms |", flush=True)
                stored = size
            people = nlp.entities("person", limit=1000)
            print(f"\n{nlp.count_entities():,} identities")
            shown = [(person.iri, person.document_count) for person in (people[0], people[-1])]
        print(f"entities list: {command_seconds('entities', 'list', '--store', str(store))}")
        for iri, documents_with in shown:
            time = command_seconds("entities", "show", iri, "--store", str(store))
            print(f"entities show, of someone in {documents_with:,} documents: {time}")


if __name__ == "__main__":
    main()
