"""The time of each reader and writer as a share of annotating the same text, and scores of round trips."""

import argparse
import csv
import html
import io
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import sanaphor
from sanaphor.document import Document
from sanaphor.formats.registry import FORMATS, input_format, writer_for
from training.data import DATA, text_of

_WIKICOREF = DATA / "wikicoref"
_NO_CLUSTERS_TO_READ = ("csv", "html", "resolved")


def seconds(work: Callable[[], object], rounds: int = 3) -> float:
    """The least processor time, in all threads together."""
    times = []
    for _ in range(rounds):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def written(name: str, document: Document) -> str:
    return "".join(writer_for(None, name)([document]))


def read(name: str, content: str, text: str) -> list[Document]:
    return list(input_format(None, name).parse(content, companion=lambda _: text))


def other_inputs(document: Document) -> Iterator[tuple[str, str]]:
    """The text in the formats that are only read."""
    text = document.text
    yield "text", text
    yield "html", "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
    table = io.StringIO()
    csv.writer(table).writerows([["author", "text"], *(["Ada", line] for line in text.splitlines())])
    yield "csv", table.getvalue()
    tokens = [
        {"word": word, "characterOffsetBegin": token.begin, "characterOffsetEnd": token.end, "pos": token.tag}
        for word, token in zip(document.words, document.tokens, strict=True)
    ]
    yield "corenlp", json.dumps({"sentences": [{"tokens": tokens}]})


def shares(text: str) -> dict[tuple[str, str], float]:
    with sanaphor.Sanaphor() as nlp:
        nlp.annotate("Ada King wrote to Charles Babbage. She admired his engine.")
        results: list[Document] = []
        annotating = seconds(lambda: results.append(nlp.annotate(text)), rounds=1)
    [document] = results
    print(f"{len(text.split()):,} words are annotated in {annotating:.3f} s")
    times = {("read", name): seconds(partial(read, name, c, text)) for name, c in other_inputs(document)}
    for entry in (entry for entry in FORMATS if entry.write):
        versions = {entry.name: document}
        if entry.name in ("turtle", "rdfxml", "jsonl"):
            versions[f"{entry.name}, with words"] = replace(document, token_source="benchmark")
        for label, version in versions.items():
            times["write", label] = seconds(partial(written, entry.name, version))
            if entry.name not in _NO_CLUSTERS_TO_READ:
                times["read", label] = seconds(partial(read, entry.name, written(entry.name, version), text))
    return {task: time / annotating for task, time in times.items()}


def time_formats(small: int, large: int) -> None:
    text = "\n".join(map(text_of, sorted((_WIKICOREF / "text").iterdir())))
    columns = [shares(" ".join(text.split(" ")[:words])) for words in (small, large)]
    print("\n| Format | Read, small | Read, large | Write, small | Write, large |\n|---|---|---|---|---|")
    for label in dict.fromkeys(label for _, label in columns[0]):
        cells = (column.get((task, label)) for task in ("read", "write") for column in columns)
        print(f"| {label} | {' | '.join('' if cell is None else f'{cell:.1%}' for cell in cells)} |")


def time_real_files() -> None:
    """Other programs' files hold much that ours do not: parses, references, markup."""
    print("\n| File | Words | Read |\n|---|---|---|")
    xml = _WIKICOREF / "corenlp-xml/dcoref/Anatole France.xml.gz"
    with sanaphor.Sanaphor() as nlp:
        nlp.annotate("Ada King wrote.")
        for path in (
            xml,
            DATA / "wikipedia/html/Dog.html.gz",
            DATA / "gum/full/train/GUM_bio_galois.conllu.gz",
        ):
            [document] = sanaphor.read(path)
            reading = seconds(lambda path=path: list(sanaphor.read(path)))
            annotating = seconds(partial(nlp.annotate, document.text), rounds=1)
            print(f"| {path.name} | {len(document.text.split()):,} | {reading / annotating:.1%} |")


def score_round_trips() -> None:
    key, response = (list(sanaphor.read(_WIKICOREF / name)) for name in ("key.conll", "dcoref.conll"))
    before = sanaphor.score_documents(key, response)
    print(f"\ndcoref.conll scores {before.conll:.4f}. After a round trip through:")
    for entry in FORMATS:
        if entry.write and entry.name not in _NO_CLUSTERS_TO_READ:
            with TemporaryDirectory() as folder:
                path = Path(folder, "out")
                sanaphor.write(response, path, format=entry.name)
                after = sanaphor.score_documents(key, sanaphor.read(path, format=entry.name))
            print(f"{entry.name}: {'every score is the same' if after == before else after}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=100, help="words")
    parser.add_argument("--large", type=int, default=10_000, help="words")
    parser.add_argument("--round-trips", action="store_true", help="score all of WikiCoref, and time nothing")
    arguments = parser.parse_args()
    if arguments.round_trips:
        score_round_trips()
    else:
        time_formats(arguments.small, arguments.large)
        time_real_files()


if __name__ == "__main__":
    main()
