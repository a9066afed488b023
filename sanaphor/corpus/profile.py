"""An identity as users see it: its names, roles, sentences, quotations, and who appears with it."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from pyoxigraph import NamedNode
from rdflib import URIRef

from sanaphor.corpus.identities.bundles import decode_record
from sanaphor.corpus.identities.keeper import Keeper
from sanaphor.corpus.identities.summaries import OWN_IDENTITIES, Summary, decode_summary, most_used
from sanaphor.document import Document, Mention, Span
from sanaphor.store.store import Store
from sanaphor.vocabulary import PREFIXES

RECORDS_OF_IDENTITY = "FROM bundles JOIN records ON bundle = bundles.id WHERE identity = ?"

_MOST_NEIGHBOURS = 25
_MOST_DOCUMENTS_FOR_NEIGHBOURS = 2_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence or a quotation of a stored document."""

    document: URIRef
    begin: int
    end: int
    text: str
    mentions: tuple[Mention, ...]
    """The identity's mentions in it."""


class Occurrence(NamedTuple):
    """A mention of an identity, with its place."""

    document: URIRef
    mention: Mention
    sentence: str


class Neighbour(NamedTuple):
    """Another identity, with how many sentences and documents the two share."""

    identity: Identity
    sentences: int
    documents: int


class Identity:
    """One person, organisation, place or other thing in a whole store.

    Its names and counts are those of the moment when it was asked for. The rest is read when it is used.
    """

    def __init__(self, store: Store, keeper: Keeper, iri: str, summary: Summary) -> None:
        self._store, self._keeper = store, keeper
        self.iri = URIRef(iri)
        self.label = summary.label
        self.type = summary.type
        """"person", "organisation", "place" or "other"."""
        self.is_linked = not iri.startswith(OWN_IDENTITIES)
        """Whether its IRI is that of a KB's entity."""
        self.mention_count = summary.mentions
        self.names = most_used(summary.names)
        self.roles = most_used(summary.roles)
        self.types = tuple(map(URIRef, most_used(summary.classes)))

    @classmethod
    def load(cls, store: Store, keeper: Keeper, iri: str) -> Identity | None:
        with keeper.opened() as (index, _):
            summary = index.value("SELECT summary FROM identities WHERE iri = ?", iri)
        return cls(store, keeper, iri, decode_summary(summary)) if summary else None

    def __repr__(self) -> str:
        return f"Identity({self.label!r}, {str(self.iri)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other.iri == self.iri

    def __hash__(self) -> int:
        return hash(self.iri)

    @cached_property
    def document_count(self) -> int:
        with self._keeper.opened() as (index, _):
            return int(index.value(f"SELECT COUNT(DISTINCT document) {RECORDS_OF_IDENTITY}", str(self.iri)))

    @property
    def documents(self) -> list[URIRef]:
        """The IRIs of the documents that mention it, sorted."""
        with self._keeper.opened() as (index, _):
            inside = (
                f"SELECT iri FROM documents WHERE id IN (SELECT document {RECORDS_OF_IDENTITY}) ORDER BY iri"
            )
            return list(map(URIRef, index.column(inside, str(self.iri))))

    @property
    def mentions(self) -> list[Occurrence]:
        """Every mention, pronouns too, each with its document and its sentence."""
        return [Occurrence(s.document, mention, s.text) for s in self.sentences() for mention in s.mentions]

    @property
    def quotations(self) -> list[Passage]:
        """All that it says: quotations, turns of transcripts, and letters."""
        return self.quoted()

    def sentences(self, limit: int | None = None, offset: int = 0) -> list[Passage]:
        """Return the sentences that mention it, in the order in which their documents were stored."""

        def count(rows: list[tuple[str, int]]) -> int:
            return len({number for sentences, _ in rows for number in sentences.split()})

        return self._page(count, sentences_of, limit, offset)

    def quoted(self, limit: int | None = None, offset: int = 0) -> list[Passage]:
        """Return a part of `quotations`."""
        return self._page(lambda rows: sum(count for _, count in rows), _quotations_of, limit, offset)

    def sources(self, roles: Iterable[str] | None = None) -> dict[str, Passage]:
        """Return, for each of these roles or else for all of its own, a sentence that gives it."""
        found: dict[str, Passage] = {}
        for document, spans in self._documents_with_roles(set(self.roles if roles is None else roles)):
            for sentence in sentences_of(document, spans):
                for role in (role for mention in sentence.mentions for role in mention.roles):
                    found.setdefault(role, sentence)
        return found

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        """The named identities that share the most sentences with it, or else the most documents."""
        with self._keeper.opened() as (index, _):
            rows = index.rows(
                "SELECT document, identity, sentences FROM records JOIN bundles ON bundles.id = bundle "
                f"WHERE name != '' AND document IN (SELECT DISTINCT document {RECORDS_OF_IDENTITY} "
                "ORDER BY document DESC LIMIT ?)",
                str(self.iri),
                _MOST_DOCUMENTS_FOR_NEIGHBOURS,
            )
        sentences_in: dict[tuple[int, str], set[str]] = defaultdict(set)
        for document, identity, numbers in rows:
            sentences_in[document, identity].update(numbers.split())
        own, sentences, documents = str(self.iri), Counter[str](), Counter[str]()
        for (document, identity), numbers in sentences_in.items():
            if identity != own:
                documents[identity] += 1
                sentences[identity] += len(numbers.intersection(sentences_in.get((document, own), ())))
        ranked = sorted(documents, key=lambda iri: (-sentences[iri], -documents[iri], iri))[:_MOST_NEIGHBOURS]
        loaded = ((self.load(self._store, self._keeper, iri), iri) for iri in ranked)
        return [Neighbour(identity, sentences[iri], documents[iri]) for identity, iri in loaded if identity]

    def _page(
        self,
        count: Callable[[list[tuple[str, int]]], int],
        passages: Callable[[Document, set[Span]], list[Passage]],
        limit: int | None,
        offset: int,
    ) -> list[Passage]:
        """Read only the documents that hold the page. `count` tells from the index what each one holds."""
        found: list[Passage] = []
        with self._keeper.opened() as (index, _):
            records = (
                f"SELECT document, sentences, quotations, begin, end {RECORDS_OF_IDENTITY} ORDER BY document"
            )
            for id, of_document in groupby(index.run(records, (str(self.iri),)), lambda row: row[0]):
                if limit is not None and len(found) >= limit:
                    break
                rows = [row[1:] for row in of_document]
                if (held := count([row[:2] for row in rows])) > offset:
                    document = self._store.get(index.value("SELECT iri FROM documents WHERE id = ?", id))
                    found += passages(document, {row[2:] for row in rows})[offset:]
                offset = max(offset - held, 0)
        return found[:limit]

    def _documents_with_roles(self, wanted: set[str]) -> Iterator[tuple[Document, set[Span]]]:
        places = []
        with self._keeper.opened() as (index, _):
            for id, data in index.run(f"SELECT document, data {RECORDS_OF_IDENTITY}", (str(self.iri),)):
                if not wanted:
                    break
                if not wanted.isdisjoint((record := decode_record(data)).roles):
                    wanted -= set(record.roles)
                    places.append(
                        (index.value("SELECT iri FROM documents WHERE id = ?", id), record.spans[0])
                    )
        return ((self._store.get(iri), {span}) for iri, span in places)


def sentences_of(document: Document, clusters: set[Span]) -> list[Passage]:
    """Return the sentences that mention the clusters whose first mentions have these spans."""
    assert document.iri
    starts, by_sentence = [sentence.begin for sentence in document.sentences], defaultdict(list)
    for mention in _mentions_of(document, clusters):
        by_sentence[bisect_right(starts, mention.begin)].append(mention)
    passages = []
    for number, mentions in sorted(by_sentence.items()):
        # Another tool's document may have no sentences.
        around = [(s.begin, s.end) for s in document.sentences[max(number - 1, 0) : number]]
        around += (mention.span for mention in mentions)
        begin, end = min(around)[0], max(end for _, end in around)
        passages.append(Passage(document.iri, begin, end, document.text[begin:end], tuple(mentions)))
    return passages


def sentence_at(store: Store, iri: str, span: Span) -> Passage:
    """Return the sentence of one mention, without reading the rest of a document that may be a book."""
    text, node = store.text_of(iri) or "", NamedNode(f"{iri}#offset_{span[0]}_{span[1]}")
    pattern = f"{node} nif:sentence ?sentence . ?sentence nif:beginIndex ?begin ; nif:endIndex ?end"
    query = f"SELECT ?begin ?end {{ GRAPH {NamedNode(iri)} {{ {pattern} }} }}"
    rows: Any = store.database.query(query, prefixes=PREFIXES)
    edges = [*span, *(int(term.value) for row in rows for term in row)]
    begin, end = min(edges), max(edges)
    return Passage(URIRef(iri), begin, end, text[begin:end], (Mention(*span, text[slice(*span)]),))


def _quotations_of(document: Document, clusters: set[Span]) -> list[Passage]:
    assert document.iri
    mentions = _mentions_of(document, clusters)
    return [
        Passage(
            document.iri, q.begin, q.end, q.text, tuple(m for m in mentions if q.begin <= m.begin < q.end)
        )
        for q in document.quotations
        if q.speaker and q.speaker.mentions[0].span in clusters
    ]


def _mentions_of(document: Document, clusters: set[Span]) -> list[Mention]:
    own = (cluster for cluster in document.clusters if cluster.mentions[0].span in clusters)
    return sorted((mention for cluster in own for mention in cluster.mentions), key=lambda m: m.span)
