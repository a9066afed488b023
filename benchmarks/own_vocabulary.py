"""A user's own vocabulary: python -m benchmarks.own_vocabulary [--cases]

It times the load of a list of 100,000 names, and annotating with and without it, in processor time.
With --cases, it scores `faults/vocabulary-cases.csv` beside the data folder instead.
"""

import argparse
import csv
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from sanaphor import Sanaphor
from sanaphor.knowledge.linkers.features.topics import topics_of_model
from training.data import DATA, json_lines

NAMES = 100_000
TEXTS = 40


def score_cases(folder: Path) -> None:
    faults = DATA.parent / "faults"
    with (
        Sanaphor(folder / "cases.db") as nlp,
        (faults / "vocabulary-cases.csv").open(encoding="utf-8") as file,
    ):
        nlp.load(faults / "vocabulary.ttl")
        rows, passed = list(csv.DictReader(file)), 0
        for row in rows:
            found = {str(mention.entity).rpartition("/")[2] for mention in nlp.annotate(row["text"]).mentions}
            if (row["want"].lstrip("!") in found) != row["want"].startswith("!"):
                passed += 1
            else:
                print(f"Wrong: {row['text']}")
    print(f"{passed} of {len(rows)}")


def write_list(path: Path) -> None:
    """Write people with common names, companies and products, so that many words begin a label."""
    chance, topics = random.Random(0), topics_of_model(None)
    firsts, lasts = (
        chance.choices(list(of), list(of.values()), k=NAMES) for of in (topics.first_names, topics.surnames)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(("id", "name", "type", "description"))
        for number, (first, last) in enumerate(
            zip(map(str.title, firsts), map(str.title, lasts), strict=True)
        ):
            kinds = [(f"{first} {last}", "person")] * 3 + [
                (f"{last} Trading Ltd", "company"),
                (f"{last} X-{number}", "product"),
            ]
            table.writerow((number, *kinds[number % len(kinds)], f"Based in region {number % 50}"))


def time_list(folder: Path) -> None:
    write_list(folder / "names.csv")
    texts = [row["text"] for row in json_lines("text/wikinews.jsonl.gz")[:TEXTS]]
    with Sanaphor(folder / "names.db") as nlp:
        start, clock = process_time(), perf_counter()
        nlp.load(folder / "names.csv")
        print(
            f"Load: {process_time() - start:.0f} s of processor time, {perf_counter() - clock:.0f} s in all"
        )
    with Sanaphor() as plain, Sanaphor(kb=folder / "names.db") as own:
        seconds = {plain: 0.0, own: 0.0}
        for number, text in enumerate(texts):
            # They take turns to go first, since the second finds the words in the caches that they share.
            for nlp in (plain, own)[:: 1 if number % 2 else -1]:
                start = process_time()
                nlp.annotate(text)
                seconds[nlp] += (process_time() - start) * (number > 0)
    print(
        f"Annotating {sum(len(t.split()) for t in texts):,} words: {seconds[own] / seconds[plain] - 1:+.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", action="store_true")
    with TemporaryDirectory() as folder:
        (score_cases if parser.parse_args().cases else time_list)(Path(folder))


if __name__ == "__main__":
    main()
