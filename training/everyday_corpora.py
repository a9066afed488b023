"""The corpora of news, mail and other everyday text, as documents."""

import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from sanaphor.document import Document, Mention, Span
from training.data import DATA, document_of_words, json_lines, text_of

_MEANTIME_SENTENCES = 6
"""Its labels are complete in these opening sentences only."""
_PASSAGE_CHARACTERS = 1500


def tne(part: str) -> Iterator[Document]:
    for row in json_lines(f"tne/{part}.jsonl.gz"):
        yield clustered(
            Document(row["text"], id=row["id"]), {(b, e): chain for b, e, chain in row["mentions"]}
        )


def gicoref() -> Iterator[Document]:
    for part in text_of(DATA / "gicoref/all.conll.gz").split("#begin document ")[1:]:
        name, _, rows = part.partition("\n")
        yield _from_rows(name, rows)


def mail(part: str) -> Iterator[Document]:
    for path in sorted(DATA.glob(f"emailcoref/{part}/*")):
        yield _from_rows(path.stem, text_of(path))


def meantime() -> Iterator[Document]:
    mentions = defaultdict(list)
    for mention in json.loads(text_of(DATA / "meantime/entities_mentions.json.gz")):
        if mention["sent_id"] < _MEANTIME_SENTENCES and mention["mention_type"] in ("PER", "ORG", "LOC"):
            mentions[mention["conll_doc_key"]].append(mention)
    rows = csv.DictReader(text_of(DATA / "meantime/conll.csv.gz").splitlines())
    for name, tokens in groupby(rows, lambda row: row["topic/subtopic_name"]):
        kept = [row for row in tokens if row["token"].strip() and int(row["sent_id"]) < _MEANTIME_SENTENCES]
        sentences = [[row["token"] for row in of] for _, of in groupby(kept, lambda row: row["sent_id"])]
        document = replace(document_of_words(sentences), id=name)
        token_at = {
            (int(r["sent_id"]), int(r["token_id"])): t for r, t in zip(kept, document.tokens, strict=True)
        }
        chains = {}
        for mention in mentions[name]:
            first, last = (token_at.get((mention["sent_id"], mention["tokens_number"][i])) for i in (0, -1))
            if first and last:
                chains[first.begin, last.end] = mention["coref_chain"]
        yield clustered(document, chains)


def clustered(document: Document, chains: dict[Span, object]) -> Document:
    groups = defaultdict(list)
    for (begin, end), chain in chains.items():
        groups[chain].append(Mention(begin, end, document.text[begin:end]))
    return document.grouped(groups.values())


def _from_rows(name: str, text: str) -> Document:
    """Read rows that have the word first and the brackets last. In mail, the second column is the writer."""
    blocks = (
        [line.split("\t") for line in block.split("\n") if "\t" in line and line.split("\t")[0].strip()]
        for block in text.split("\n\n")
    )
    sentences = list(filter(None, blocks))
    document = document_of_words([[row[0] for row in rows] for rows in sentences])
    chains, opened = {}, {}
    # A few brackets have no partner, so the product's strict reader would refuse these files.
    for token, row in zip(document.tokens, (row for rows in sentences for row in rows), strict=True):
        for cell in row[-1].strip().split("|"):
            chain = cell.strip("()")
            if cell.startswith("("):
                opened[chain] = token.begin
            if cell.endswith(")") and chain in opened:
                chains[opened.pop(chain), token.end] = chain
    spoken = (
        replace(sentence, speaker=rows[0][1] if len(rows[0]) > 2 else "")
        for sentence, rows in zip(document.sentences, sentences, strict=True)
    )
    lines = tuple((sentence.begin, sentence.end) for sentence in document.sentences)
    return clustered(replace(document, id=name, sentences=tuple(spoken), paragraphs=lines), chains)


def passages(of_each_kind: int = 200) -> Iterator[Document]:
    """Yield some whole paragraphs from a random place in each press release, contract, letter and article."""
    chance = random.Random(0)
    for name in ("press-releases", "contracts", "masc", "wikinews", "onestop"):
        rows = json_lines(f"text/{name}.jsonl.gz")
        for number, row in enumerate(chance.choices(rows, k=of_each_kind)):
            start = row["text"].rfind("\n", 0, chance.randrange(len(row["text"]))) + 1
            passage = row["text"][start : start + _PASSAGE_CHARACTERS].rpartition(".")[0]
            if len(passage.split()) > 40:
                yield Document(f"{passage}.", id=f"{name} {number}")
