"""Each training corpus as examples that say what it labels, and no more."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from torch import Tensor

from sanaphor.analysis.builtin.labels import CATEGORIES, POS, RELATIONS, TAGS
from sanaphor.analysis.builtin.segments import Segments, segment
from sanaphor.document import Document, Sentence, Token, WordSpan
from training.data import DATA, SET_ASIDE, documents, text_of
from training.overlap import ReportOnly


class Coverage(Enum):
    """What a corpus's clusters say of the spans that they leave out."""

    ALL = auto()
    """Such a span corefers with nothing."""
    CLOSED = auto()
    """Such a span belongs to no labelled cluster, but may corefer with others."""
    PARTIAL = auto()
    """Nothing."""


@dataclass
class Example:
    segments: Segments
    has_sentences: bool = True
    syntax: np.ndarray | None = None
    """Rows of parts of speech, tags, relations and governors."""
    mentions: set[WordSpan] | None = None
    """Every mention, singletons too."""
    names: set[WordSpan] | None = None
    """Every proper name and date."""
    categories: dict[WordSpan, tuple[int, ...]] = field(default_factory=dict)
    """The categories that a span may have."""
    clusters: dict[WordSpan, int] = field(default_factory=dict)
    coverage: Coverage = Coverage.PARTIAL
    anaphors: set[WordSpan] | None = None
    """The spans whose antecedents are labelled, where that is not all of `clusters`."""
    teacher_vectors: Tensor | None = None
    """One for each word of a text that has no labels but the teacher's."""


def load() -> dict[str, list[Example]]:
    report_only = ReportOnly(DATA)
    return {
        "gum": list(_gum()),
        "ewt": [Example(segment(d), syntax=_syntax(d)) for d in documents("ewt/*-train.conllu.gz")],
        "litbank": list(map(_closed, documents("litbank/conll/*"))),
        "winobias": list(map(_closed, documents("winobias/dev_*"))),
        "docred": list(_docred(report_only)),
        "gap": list(_gap(report_only)),
    }


def word_clusters(document: Document) -> dict[WordSpan, int]:
    segments = segment(document)
    return {
        segments.words_of(mention.span): number
        for number, cluster in enumerate(document.clusters)
        for mention in cluster.mentions
    }


def _syntax(document: Document) -> np.ndarray:
    def index(labels: tuple[str, ...], label: str) -> int:
        return next((labels.index(form) for form in (label, label.partition(":")[0]) if form in labels), 0)

    rows = [
        (index(POS, t.pos), index(TAGS, t.tag), index(RELATIONS, t.relation), t.head) for t in document.tokens
    ]
    return np.array(rows).T


def _gum() -> Iterator[Example]:
    """OntoGUM has the conventions that we follow, and full GUM adds the singletons and categories."""
    for onto, full in zip(documents("gum/ontogum/train/*"), documents("gum/full/train/*"), strict=True):
        if onto.id in SET_ASIDE:
            continue
        segments, clusters = segment(onto), word_clusters(onto)
        categories = {segments.words_of(m.span): (CATEGORIES.index(m.category),) for m in full.mentions}
        redrawn = {_head(onto.tokens, span) for span in clusters if span not in categories}
        singletons = {
            span
            for span in categories
            if (head := _head(onto.tokens, span)) not in redrawn and not _is_inside_name(onto.tokens, head)
        }
        yield Example(
            segments,
            syntax=_syntax(onto),
            mentions=singletons | set(clusters),
            categories=categories,
            clusters=clusters,
            coverage=Coverage.ALL,
        )


def _head(tokens: tuple[Token, ...], span: WordSpan) -> int:
    words = range(span[0], span[1] + 1)
    roots = (
        i for i in words if (tokens[i].head == i or tokens[i].head not in words) and tokens[i].pos != "PUNCT"
    )
    return next(roots, span[0])


def _is_inside_name(tokens: tuple[Token, ...], head: int) -> bool:
    token = tokens[head]
    return token.relation in ("compound", "flat") and tokens[token.head or 0].pos == "PROPN"


def _closed(document: Document) -> Example:
    return Example(segment(document), clusters=word_clusters(document), coverage=Coverage.CLOSED)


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
            document = _joined(page["sents"])
            if report_only.shares_sentence(document.text):
                continue
            starts = np.cumsum([0, *map(len, page["sents"])]).tolist()
            # Its sentences were split by a program.
            example = Example(segment(document), has_sentences=False)
            for number, entity in enumerate(page["vertexSet"]):
                for name in (name for name in entity if name["type"] != "NUM"):
                    start = starts[name["sent_id"]]
                    span = start + name["pos"][0], start + name["pos"][1] - 1
                    example.categories[span] = tuple(map(CATEGORIES.index, _DOCRED_CATEGORIES[name["type"]]))
                    if name["type"] != "TIME":
                        example.clusters[span] = number
            example.names = set(example.categories)
            yield example


def _joined(sentences: list[list[str]]) -> Document:
    tokens, spans, position = [], [], 0
    for words in sentences:
        begin = position
        for word in words:
            tokens.append(Token(position, position + len(word)))
            position += len(word) + 1
        spans.append(Sentence(begin, position - 1))
    text = " ".join(word for words in sentences for word in words)
    return Document(text, sentences=tuple(spans), tokens=tuple(tokens))


def _gap(report_only: ReportOnly) -> Iterator[Example]:
    lines = text_of(DATA / "gap" / "gap-development.tsv").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        if report_only.shares_sentence(row["Text"]):
            continue
        # Two characters for two, so that the offsets hold.
        segments = segment(Document(row["Text"].replace("``", ' "').replace("''", '" ')))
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
