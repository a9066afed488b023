"""Mentions written as brackets on tokens, as CoNLL-2012 and CoNLL-U both do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Document, Mention
from sanaphor.formats.mentions import given_mention, with_given_clusters
from sanaphor.word_index import WordIndex


@dataclass(slots=True)
class _Bracket:
    cluster: str
    first: int
    line: int
    category: str
    link: URIRef | None
    last: int = -1


class Brackets:
    """Pairs the brackets of one document. A bracket closes the latest open one of its cluster."""

    def __init__(self) -> None:
        self._all: list[_Bracket] = []
        self._open: dict[str, list[_Bracket]] = defaultdict(list)

    def open(
        self, cluster: str, token: int, line: int, category: str = "", link: URIRef | None = None
    ) -> None:
        self._all.append(_Bracket(cluster, token, line, category, link))
        self._open[cluster].append(self._all[-1])

    def close(self, cluster: str, token: int, line: int) -> None:
        if not self._open[cluster]:
            raise ValueError(f"line {line}: a mention of cluster {cluster} closes but never opened")
        self._open[cluster].pop().last = token

    def added_to(self, document: Document) -> Document:
        """Return the document with the bracketed mentions. A span marked twice stays in its first cluster."""
        return with_given_clusters(document, self._mentions(document))

    def _mentions(self, document: Document) -> Iterator[Mention]:
        for bracket in self._all:
            if bracket.last < 0:
                raise ValueError(
                    f"line {bracket.line}: a mention of cluster {bracket.cluster} opens but never closes"
                )
            if bracket.first <= bracket.last:
                span = document.tokens[bracket.first].begin, document.tokens[bracket.last].end
                yield given_mention(document.text, span, bracket.cluster, bracket.category, bracket.link)


class Bracketed(NamedTuple):
    """A mention to write: its first and last token, and what stands inside each of its brackets."""

    first: int
    last: int
    opening: str
    closing: str


def cells(mentions: Iterable[Bracketed]) -> dict[int, list[str]]:
    """Return the brackets of each token, in an order that no reader can pair wrongly."""
    mentions = list(mentions)
    found: dict[int, list[str]] = defaultdict(list)
    for first, last, _, closing in sorted(mentions, key=lambda mention: -mention.first):
        if first < last:
            found[last].append(f"{closing})")
    for first, last, opening, _ in sorted(mentions, key=lambda mention: -mention.last):
        if first < last:
            found[first].append(f"({opening}")
        else:
            # CorefUD puts a mention of one word inside those that open there, or else those that close.
            cell = found[first]
            cell.insert(len(cell) if cell and cell[-1].startswith("(") else 0, f"({opening})")
    return found


class Layout:
    """Where the mentions and the sentences of a document lie among its tokens."""

    def __init__(self, document: Document, name: str) -> None:
        """Raises ValueError if the document, which is called `name`, has text but no tokens."""
        if document.text.strip() and not document.tokens:
            raise ValueError(
                f"{name} has no tokens, which CoNLL needs; annotate it straight to CoNLL, or with --words"
            )
        self._sentences = document.sentences
        self.words = WordIndex.of_tokens(document.tokens)

    def sentences(self) -> Iterator[tuple[range, str]]:
        """Yield the tokens and the speaker of each sentence. No token is left out."""
        speakers = {0: ""} | {self.words.touched((s.begin, s.end)).start: s.speaker for s in self._sentences}
        for first, stop in pairwise(sorted({*speakers, len(self.words.ends)})):
            yield range(first, stop), speakers[first]
