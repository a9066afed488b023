"""Cuts an annotated document into passages that make sense by themselves, for search and RAG."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import TypeVar

from sanaphor.document import Document, Kind, Span
from sanaphor.formats.resolved import replacements

_Placed = TypeVar("_Placed", bound=tuple[object, ...])
# A longer line of markup is data, such as a picture.
_LINE_WITH_WORDS = re.compile(r"^(?=.{0,2000}$)[^\w\n]*+\w[^\r\n]*+", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str
    """The document's text from `begin` to `end`."""
    resolved_text: str
    """The same with names for its pronouns, even names that stand in another chunk."""
    begin: int
    end: int
    entities: tuple[str, ...]
    """The name of each person or thing that it speaks of, by name or by pronoun, in the order of the text."""
    links: tuple[str, ...]
    """The IRIs of those entities that the KB knows."""
    page: int | None
    """The page on which it begins, if the file has pages."""


def chunks(document: Document, size: int = 1000) -> list[Chunk]:
    """Return runs of whole sentences, each of `size` characters at most. A longer sentence stands alone.

    Raises ValueError if the document has not been annotated.

    >>> first, second = sanaphor.chunks(nlp.annotate("Hosni Mubarak resigned. He left."), size=25)
    >>> second.text, second.resolved_text, second.begin, second.entities
    ('He left.', 'Hosni Mubarak left.', 24, ('Hosni Mubarak',))
    """
    if not isinstance(document, Document):
        raise TypeError(f"expected a Document, not {type(document).__name__}; use chunks(nlp.annotate(text))")
    if size < 1:
        raise ValueError(f"the size is {size}; give the most characters that a chunk may have")
    if document.text.strip() and not (document.sentences or document.versions):
        raise ValueError("the document has no sentences yet; use chunks(nlp.annotate(document))")
    edits, named = replacements(document), sorted(_named_mentions(document))
    page_begins = [begin for begin, _ in document.pages]
    found = []
    for begin, end in _spans(document, size):
        inside = _within(named, begin, end)
        found.append(
            Chunk(
                document.text[begin:end],
                _edited(document.text, begin, end, _within(edits, begin, end)),
                begin,
                end,
                tuple(dict.fromkeys(name for _, name, _ in inside)),
                tuple(dict.fromkeys(link for _, _, link in inside if link)),
                bisect_left(page_begins, begin + 1) or None,
            )
        )
    return found


def _spans(document: Document, size: int) -> list[Span]:
    spans: list[Span] = []
    for begin, end in _sentences_and_lines(document):
        if spans and end - spans[-1][0] <= size:
            spans[-1] = spans[-1][0], end
        else:
            spans.append((begin, end))
    return spans


def _sentences_and_lines(document: Document) -> list[Span]:
    """Return the sentences, and the lines between them that were not annotated, such as those of code."""
    text, spans = document.text, [(sentence.begin, sentence.end) for sentence in document.sentences]
    gaps = pairwise([(0, 0), *spans, (len(text), 0)]) if document.markup else ()
    lines = [
        line.span()
        for (_, begin), (end, _) in gaps
        for line in _LINE_WITH_WORDS.finditer(text, begin, end)
        if line.end() < end or end == len(text)
    ]
    return sorted(spans + lines)


def _named_mentions(document: Document) -> Iterator[tuple[int, str, str]]:
    """Yield the offset, name and link of each mention of something that has a name or a link."""
    by_first = {cluster.mentions[0].span: cluster for cluster in document.clusters}
    for cluster in document.clusters:
        # "They" speaks of each of those whom it stands for.
        for meant in [by_first[span] for span in cluster.members if span in by_first] or [cluster]:
            if meant.entity or (
                meant.category != "time" and any(m.kind is Kind.NAME for m in meant.mentions)
            ):
                name, link = meant.label or meant.mentions[0].text, str(meant.entity or "")
                yield from ((mention.begin, name, link) for mention in cluster.mentions)


def _within(items: list[_Placed], begin: int, end: int) -> list[_Placed]:
    """Return those of the sorted items whose first value, an offset, lies in the span."""
    return items[bisect_left(items, begin, key=itemgetter(0)) : bisect_left(items, end, key=itemgetter(0))]


def _edited(text: str, begin: int, end: int, edits: list[tuple[int, int, str]]) -> str:
    parts: list[str] = []
    for start, stop, words in edits:
        parts += text[begin:start], words
        begin = stop
    return "".join(parts) + text[begin:end]
