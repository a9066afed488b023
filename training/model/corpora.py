"""The corpora of Wikipedia, fiction and the web, as examples."""

import csv
import json
from collections.abc import Iterator

import numpy as np

from sanaphor.document import Document
from training.data import DATA, document_of_words, documents, text_of
from training.model import gum
from training.model.description import CATEGORIES
from training.model.example import Coverage, Example, segments_of, syntax_labels, word_clusters
from training.overlap import ReportOnly


def load() -> dict[str, list[Example]]:
    report_only = ReportOnly(DATA)
    return {
        "gum": list(gum.examples()),
        "ewt": [Example(segments_of(d), syntax=syntax_labels(d)) for d in documents("ewt/*-train.conllu.gz")],
        "litbank": list(map(_closed, documents("litbank/conll/*"))),
        "winobias": list(map(_closed, documents("winobias/dev_*"))),
        "docred": list(_docred(report_only)),
        "gap": list(_gap(report_only)),
    }


def _closed(document: Document) -> Example:
    return Example(segments_of(document), clusters=word_clusters(document), coverage=Coverage.CLOSED)


_DOCRED_CATEGORIES = {
    "PER": ("person",),
    "LOC": ("place",),
    "ORG": ("organization",),
    "TIME": ("time",),
    "MISC": ("abstract", "event", "object", "animal", "plant", "substance"),
}


def _docred(report_only: ReportOnly) -> Iterator[Example]:
    for path in sorted(DATA.glob("re-docred/*.json.gz")):
        for page in json.loads(text_of(path)):
            document = document_of_words(page["sents"])
            if report_only.shares_sentence(document.text):
                continue
            starts = np.cumsum([0, *map(len, page["sents"])]).tolist()
            # Its sentences were split by a program.
            example = Example(segments_of(document), has_sentences=False)
            for number, entity in enumerate(page["vertexSet"]):
                for name in (name for name in entity if name["type"] != "NUM"):
                    start = starts[name["sent_id"]]
                    span = start + name["pos"][0], start + name["pos"][1] - 1
                    example.categories[span] = tuple(map(CATEGORIES.index, _DOCRED_CATEGORIES[name["type"]]))
                    if name["type"] != "TIME":
                        example.clusters[span] = number
            example.names = set(example.categories)
            yield example


def _gap(report_only: ReportOnly) -> Iterator[Example]:
    lines = text_of(DATA / "gap" / "gap-development.tsv").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if report_only.shares_sentence(row["Text"]):
            continue
        # Two characters for two, so that the offsets hold.
        segments = segments_of(Document(row["Text"].replace("``", ' "').replace("''", '" ')))
        pronoun, a, b = (
            segments.words_of((int(row[f"{key}-offset"]), int(row[f"{key}-offset"]) + len(row[key])))
            for key in ("Pronoun", "A", "B")
        )
        clusters = {pronoun: 0, a: int(row["A-coref"] != "TRUE"), b: 2 * (row["B-coref"] != "TRUE")}
        partners = [span for span in (a, b) if clusters[span] == 0]
        if partners:
            person = (CATEGORIES.index("person"),)
            yield Example(
                segments,
                has_sentences=False,
                categories=dict.fromkeys((pronoun, *partners), person),
                clusters=clusters,
                anaphors={max(pronoun, partners[0])},
            )
