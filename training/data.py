"""Where the public corpora lie, and how their files open."""

import gzip
import os
from collections.abc import Iterator
from pathlib import Path

from sanaphor.document import Document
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
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode()


def documents(pattern: str) -> Iterator[Document]:
    for path in sorted(DATA.glob(pattern)):
        yield from (conllu if ".conllu" in path.name else conll2012).read(text_of(path))


def choosing_documents(scheme: str = "ontogum") -> dict[str, list[Document]]:
    """The documents on which checkpoints, thresholds and rules are chosen."""
    return {
        "set aside": [d for name in SET_ASIDE for d in documents(f"gum/{scheme}/train/{name}.*")],
        "noncommercial": list(documents(f"gum/{scheme}/noncommercial/*")),
    }
