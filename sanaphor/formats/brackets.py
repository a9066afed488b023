"""Mentions written as brackets on tokens, as CoNLL-2012 and CoNLL-U both do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rdflib import URIRef

from sanaphor.document import Document, LinkSource, Mention, Span, Token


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

    def cluster(self, document: Document) -> Document:
        """Return the document with the bracketed mentions. A span marked twice stays in its first cluster."""
        mentions: dict[Span, Mention] = {}
        for bracket in self._all:
            if bracket.last < 0:
                raise ValueError(
                    f"line {bracket.line}: a mention of cluster {bracket.cluster} opens but never closes"
                )
            if bracket.first <= bracket.last:
                mention = _mention(document.text, document.tokens, bracket)
                mentions.setdefault(mention.span, mention)
        groups: dict[str | None, list[Mention]] = defaultdict(list)
        for mention in mentions.values():
            groups[mention.given_cluster].append(mention)
        return document.grouped(groups.values())


def _mention(text: str, tokens: Sequence[Token], bracket: _Bracket) -> Mention:
    begin, end = tokens[bracket.first].begin, tokens[bracket.last].end
    return Mention(
        begin,
        end,
        text[begin:end],
        entity=bracket.link,
        own_link=bracket.link,
        link_source=LinkSource.INPUT if bracket.link else None,
        given=True,
        given_cluster=bracket.cluster,
        category=bracket.category,
    )
