"""Keep the sentences of the report-only sets out of training."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

import pyoxigraph

from sanaphor.vocabulary import NIF
from training.data import text_of

# Shorter sentences, such as "He died in 1950.", recur by chance.
_SHORTEST = 40
_SENTENCE_END = re.compile(r"[.!?\n]")
_NOT_LETTER = re.compile(r"[^a-z0-9]+")


class ReportOnly:
    def __init__(self, data: Path) -> None:
        self._sentences = {sentence for text in _texts(data) for sentence in _sentences(text)}

    def shares_sentence(self, text: str) -> bool:
        return not self._sentences.isdisjoint(_sentences(text))


def _sentences(text: str) -> Iterator[str]:
    """Letters and digits alone, so that spacing and quotation marks make no difference."""
    letters = (_NOT_LETTER.sub("", sentence) for sentence in _SENTENCE_END.split(text.lower()))
    return (sentence for sentence in letters if len(sentence) >= _SHORTEST)


def _texts(data: Path) -> Iterator[str]:
    for path in (data / "wikicoref" / "text").iterdir():
        yield path.read_text(encoding="utf-8")
    for path in [*data.glob("gum/full/dev/*"), *data.glob("ewt/*-dev.conllu*")]:
        yield from re.findall(r"^# text = (.*)", text_of(path), re.MULTILINE)
    for path in [*data.glob("tne/dev*"), *data.glob("linking/*.jsonl")]:
        yield from (json.loads(line)["text"] for line in text_of(path).split("\n") if line)
    yield from map(text_of, data.glob("polnear/dev/text/*"))
    for pattern, column in (("emailcoref/test/*", 0), ("ecb-plus/ECB_Dev_corpus*", 3)):
        for path in data.glob(pattern):
            rows = (line.split("\t") for line in text_of(path).split("\n"))
            yield " ".join(row[column] if len(row) > 3 else "\n" for row in rows)
    with (data / "gap" / "gap-validation.tsv").open(encoding="utf-8") as rows:
        yield from (row["Text"] for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE))
    for path in (data / "linking").glob("*.ttl"):
        if "train" not in path.name:
            quads = pyoxigraph.parse(path=path, lenient=True)
            yield from (quad.object.value for quad in quads if quad.predicate.value == str(NIF.isString))
