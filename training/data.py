"""Where the public corpora lie, and how their files open."""

import bz2
import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from sanaphor.document import Document, Sentence, Token
from sanaphor.formats.conll import conll2012, conllu

DATA = Path(os.environ.get("SANAPHOR_DATA", Path(__file__).parents[2] / "shared" / "data"))

SET_ASIDE = (
    "GUM_bio_chao",
    "GUM_bio_hadid",
    "GUM_bio_holt",
    "GUM_news_election",
    "GUM_news_korea",
    "GUM_news_soccer",
    "GUM_voyage_lodz",
    "GUM_voyage_tulsa",
)
"""Training documents kept for choosing: `noncommercial` has no genre that is rich in names."""


def text_of(path: Path) -> str:
    content = path.read_bytes()
    unpack = {".gz": gzip.decompress, ".bz2": bz2.decompress}.get(path.suffix, bytes)
    return unpack(content).decode()


def json_lines(name: str) -> list[dict]:
    return [json.loads(line) for line in text_of(DATA / name).split("\n") if line]


def is_set_aside(name: str) -> bool:
    """Whether a document of TNE, GiCoref or MEANTIME is among the fifth that the encoder never trains on."""
    return crc32(name.encode()) % 5 == 0


def documents(pattern: str) -> Iterator[Document]:
    for path in sorted(DATA.glob(pattern)):
        yield from (conllu if ".conllu" in path.name else conll2012).read(text_of(path))


def choosing_documents(scheme: str = "ontogum") -> dict[str, list[Document]]:
    """The documents on which checkpoints, thresholds and rules are chosen."""
    return {
        "set aside": [d for name in SET_ASIDE for d in documents(f"gum/{scheme}/train/{name}.*")],
        "noncommercial": list(documents(f"gum/{scheme}/noncommercial/*")),
    }


def document_of_words(sentences: list[list[str]]) -> Document:
    tokens, spans, position = [], [], 0
    for words in sentences:
        begin = position
        for word in words:
            tokens.append(Token(position, position + len(word)))
            position += len(word) + 1
        spans.append(Sentence(begin, position - 1))
    text = " ".join(word for words in sentences for word in words)
    return Document(text, sentences=tuple(spans), tokens=tuple(tokens))
