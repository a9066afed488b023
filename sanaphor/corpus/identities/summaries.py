"""Each identity's names, types and roles, kept up to date in the index and as triples."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
import pyoxigraph as ox
from rdflib import RDF, RDFS, SKOS

from sanaphor.corpus.identities.index import Index
from sanaphor.corpus.identities.names import analysed
from sanaphor.corpus.identities.records import CLASS_OF_TYPE, Record, fullness
from sanaphor.names.first_names import folded
from sanaphor.rdf.terms import quoted
from sanaphor.store.changes.change import IDENTITIES, Delta
from sanaphor.vocabulary import SANA

OWN_IDENTITIES = "urn:sanaphor:entity:"

_IDENTITY, _MERGED_INTO = f"<{SANA.identity}>", f"<{SANA.mergedInto}>"
_IS_IDENTITY, _DISPLAY_NAME, _ROLE = (
    f"<{RDF.type}> <{SANA.Identity}>",
    f"<{SANA.displayName}>",
    f"<{SANA.role}>",
)
_HAS_CLASS = {type: f"<{RDF.type}> <{class_}>" for type, class_ in CLASS_OF_TYPE.items()}
_LABEL, _OTHER_LABEL = f"<{RDFS.label}>", f"<{SKOS.altLabel}>"


class Summary(msgspec.Struct, array_like=True):
    """What an identity's clusters say of it. Each table counts the clusters that give a value."""

    label: str = ""
    type: str = ""
    kb_label: str = ""
    records: int = 0
    mentions: int = 0
    names: dict[str, int] = {}
    descriptions: dict[str, int] = {}
    """The labels of its clusters that have no name."""
    types: dict[str, int] = {}
    classes: dict[str, int] = {}
    roles: dict[str, int] = {}

    def count(self, record: Record, sign: int) -> None:
        """Add a record with the sign 1, or take it away with -1."""
        self.records += sign
        self.mentions += sign * len(record.spans)
        for table, values in (
            (self.names, record.names) if record.names else (self.descriptions, (record.name,)),
            (self.types, (record.type,)),
            (self.classes, record.classes),
            (self.roles, record.roles),
        ):
            for value in values:
                if count := table.get(value, 0) + sign:
                    table[value] = count
                else:
                    del table[value]

    def triples(self, iri: str) -> Iterator[str]:
        if not self.records:
            return
        yield f"<{iri}> {_IS_IDENTITY}"
        yield f"<{iri}> {_DISPLAY_NAME} {quoted(self.label)}"
        if self.type in _HAS_CLASS:
            yield f"<{iri}> {_HAS_CLASS[self.type]}"
        # A second label beside the KB's would double the rows of queries that ask for it.
        if not self.kb_label:
            yield f"<{iri}> {_LABEL} {quoted(self.label)}"
        yield from (f"<{iri}> {_OTHER_LABEL} {quoted(name)}" for name in self.names if name != self.label)
        yield from (f"<{iri}> {_ROLE} {quoted(role)}" for role in self.roles)


decode_summary = msgspec.msgpack.Decoder(Summary).decode


def most_used(table: dict[str, int]) -> tuple[str, ...]:
    return tuple(sorted(table, key=lambda value: (-table[value], value)))


@lru_cache(maxsize=10_000)
def search_words(text: str) -> tuple[str, ...]:
    """Return the words by which a name is searched for: in lower case, with no accents or punctuation."""
    return tuple(filter(None, map(folded, text.replace("-", " ").split())))


def membership(document: str, record: Record, identity: str) -> str:
    """Return the triple that gives a cluster its identity."""
    begin, end = record.spans[0]
    return f"<{document}#cluster_{begin}_{end}> {_IDENTITY} <{identity}>"


def redirection(iri: str, target: str) -> str:
    return f"<{iri}> {_MERGED_INTO} <{target}>"


class Summaries:
    """The summaries that one change touches. `save` writes them back, and their triples into the delta."""

    def __init__(self, index: Index, database: ox.Store, delta: Delta) -> None:
        self._index, self._database, self._delta = index, database, delta
        self._loaded: dict[str, Summary] = {}
        self._stored: dict[str, tuple[int, bytes]] = {}
        """The id and the packed summary of each one that the index has."""

    def load(self, iri: str) -> Summary:
        """Return a summary, which `save` will then work out again."""
        if iri not in self._loaded:
            if rows := self._index.rows("SELECT id, summary FROM identities WHERE iri = ?", iri):
                self._stored[iri], self._loaded[iri] = rows[0], decode_summary(rows[0][1])
            else:
                self._loaded[iri] = Summary(kb_label=self._kb_label(iri))
        return self._loaded[iri]

    def exists(self, iri: str) -> bool:
        return iri in self._loaded or bool(self._index.value("SELECT 1 FROM identities WHERE iri = ?", iri))

    def count(self, identity: str, document: str, record: Record, sign: int) -> None:
        self.load(identity).count(record, sign)
        self._delta.add(IDENTITIES, [membership(document, record, identity)], sign)

    def redirect(self, iri: str, target: str | None) -> None:
        """Lead an IRI, and all that led to it, to a surviving identity. With None, they lead nowhere."""
        sources = self._index.column("SELECT iri FROM redirects WHERE target = ?", iri)
        self._delta.remove(IDENTITIES, (redirection(source, iri) for source in sources))
        self._index.run("DELETE FROM redirects WHERE target = ?", (iri,))
        if target:
            rows = [(source, target) for source in (*sources, iri) if source.startswith(OWN_IDENTITIES)]
            self._delta.add(IDENTITIES, (redirection(*row) for row in rows))
            self._index.run_each("INSERT INTO redirects VALUES (?, ?)", rows)

    def reclaim(self, iri: str, target: str) -> None:
        """Stop an IRI from leading to its survivor, since it is an identity of its own again."""
        self._delta.remove(IDENTITIES, [redirection(iri, target)])
        self._index.run("DELETE FROM redirects WHERE iri = ?", (iri,))

    def save(self, chosen_labels: dict[str, str]) -> None:
        for iri, summary in self._loaded.items():
            id, stored = self._stored.get(iri, (None, None))
            before = decode_summary(stored) if stored else Summary()
            if not summary.records:
                self._index.run("DELETE FROM identities WHERE id = ?", (id,))
                self._publish(iri, id, before, Summary())
                self.redirect(iri, None)
                continue
            summary.type = most_used(summary.types)[0]
            summary.label = chosen_labels.get(iri) or summary.kb_label or _best_name(summary)
            packed = msgspec.msgpack.encode(summary)
            if _shown(summary) == _shown(before):
                update = "UPDATE identities SET mentions = ?, summary = ? WHERE id = ?"
                self._index.run(update, (summary.mentions, packed, id))
                continue
            is_named = bool(summary.names) or summary.type != "other"
            row = (id, iri, summary.label, summary.type, summary.mentions, is_named, packed)
            id = self._index.run(
                "INSERT OR REPLACE INTO identities VALUES (?, ?, ?, ?, ?, ?, ?)", row
            ).lastrowid
            self._publish(iri, id, before, summary)

    def _publish(self, iri: str, id: int | None, before: Summary, now: Summary) -> None:
        """Bring an identity's triples, and the words by which it is found, up to date."""
        old, new = _words(before), _words(now)
        if before.records:
            self._delta.remove(IDENTITIES, before.triples(iri))
            self._index.run_each(
                "DELETE FROM words WHERE word = ? AND identity = ?", [(w, id) for w in old - new]
            )
        self._delta.add(IDENTITIES, now.triples(iri))
        self._index.run_each("INSERT INTO words VALUES (?, ?)", [(word, id) for word in new - old])

    def _kb_label(self, iri: str) -> str:
        if iri.startswith(OWN_IDENTITIES):
            return ""
        # The default graph nearly always has it, and a search of all graphs takes twice as long.
        for graph in (ox.DefaultGraph(), None):
            quads: Any = self._database.quads_for_pattern(ox.NamedNode(iri), _LABEL_NODE, None, graph)
            labels = [quad.object for quad in quads if quad.graph_name != IDENTITIES]
            if english := [label.value for label in labels if _is_english(label)]:
                return str(min(english))
        return ""


_LABEL_NODE = ox.NamedNode(RDFS.label)


def _is_english(term: object) -> bool:
    return isinstance(term, ox.Literal) and (term.language or "en").startswith("en")


def _shown(summary: Summary) -> tuple[object, ...]:
    return summary.label, summary.type, summary.names.keys(), summary.roles.keys()


def _best_name(summary: Summary) -> str:
    """Of the names that spell out the most, the most used one, with no title if the texts ever drop it."""
    names = summary.names or summary.descriptions
    if len(names) == 1:
        return next(iter(names))

    def merit(name: str) -> tuple[object, ...]:
        spelled_out, _, is_not_capitals = fullness(name, summary.type)
        has_no_title = len(search_words(name)) <= len(analysed(name, summary.type).words)
        return (
            spelled_out,
            is_not_capitals,
            has_no_title or summary.type != "person",
            names[name],
            len(name),
            name,
        )

    return max(names, key=merit)


def _words(summary: Summary) -> set[str]:
    return {word for name in (summary.label, *summary.names) for word in search_words(name)}
