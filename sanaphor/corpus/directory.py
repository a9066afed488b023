"""Finds a store's identities: by rank, by name, by IRI, or by a mention."""

from collections.abc import Iterator
from typing import TypeAlias

from sanaphor.corpus.identities.bundles import decode_record
from sanaphor.corpus.identities.keeper import Keeper
from sanaphor.corpus.identities.records import TYPES
from sanaphor.corpus.identities.summaries import decode_summary, search_words
from sanaphor.corpus.profile import RECORDS_OF_IDENTITY, Identity
from sanaphor.correction import Place
from sanaphor.document import Span
from sanaphor.rdf.iris import document_name
from sanaphor.store.store import Store
from sanaphor.views.nearest import nearest
from sanaphor.vocabulary import PREFIXES

Who: TypeAlias = str | Identity
"""An identity, its IRI, or one of its names."""

_MOST_LISTED = 6
_HAS_WORD = "id IN (SELECT identity FROM words WHERE {})"


def expanded(name: str) -> str:
    """Return the IRI that "dbr:Oslo" or "<http://...>" stands for. Anything else stays as it is."""
    prefix, colon, rest = name.partition(":")
    if colon and prefix in PREFIXES:
        return PREFIXES[prefix] + rest
    return name[1:-1] if name.startswith("<") and name.endswith(">") else name


class Directory:
    """The identities of an open store. From now on they follow its changes. `anew` derives them again."""

    def __init__(self, store: Store, *, anew: bool = False) -> None:
        self.store, self.keeper = store, Keeper(store)
        if anew:
            self.keeper.rebuild()
        if store.is_writable:
            # A writer first finishes what an older release, or a process that was killed, has left undone.
            with self.keeper.opened():
                store.finish_removal()

    def ranked(
        self, type: str | None = None, search: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[Identity]:
        """Return the identities, the most mentioned first. Concepts such as "poet" are left out."""
        if min(limit or 0, offset) < 0:
            raise ValueError("the limit and the offset cannot be negative")
        condition, values = _condition(type, search)
        return self._select(condition, values, -1 if limit is None else limit, offset)

    def count(self, type: str | None = None, search: str | None = None) -> int:
        condition, values = _condition(type, search)
        with self.keeper.opened() as (index, _):
            return int(index.value(f"SELECT COUNT(*) FROM identities WHERE {condition}", *values))

    def by_iri(self, iri: str) -> Identity | None:
        """Return the identity with this IRI, or the one into which that was merged."""
        with self.keeper.opened() as (index, _):
            survivor = index.value("SELECT target FROM redirects WHERE iri = ?", iri)
            return Identity.load(self.store, self.keeper, survivor or iri)

    def find(self, who: Who) -> Identity:
        """Return the one identity that fits. Raises LookupError if none does, or several."""
        name = str(who.iri if isinstance(who, Identity) else who)
        if identity := self.by_iri(expanded(name)):
            return identity
        words = " ".join(parts := search_words(name))
        # The last word is usually the rarest.
        fits = self._select(_HAS_WORD.format("word = ?"), [parts[-1]], -1, 0) if parts else []
        fits = [i for i in fits if any(f" {words} " in f" {spelling} " for spelling in _spellings(i))]
        whole = [i for i in fits if words in _spellings(i)]
        # "Penhale" may be one's whole name and a part of another's, and then fits both.
        if whole and (" " in words or whole[0].type != "person"):
            fits = [i for i in whole if _spellings(i)[0] == words] or whole
        if len(fits) == 1:
            return fits[0]
        if not fits:
            with self.keeper.opened() as (index, _):
                near = nearest(name, index.column("SELECT label FROM identities WHERE is_named"))
            advice = f"did you mean {near!r}?" if near else "'sanaphor entities list --search' finds them"
            raise LookupError(f"the store has no identity {name!r}; {advice}")
        listed = ", ".join(map(_described, fits[:_MOST_LISTED]))
        more = f" and {len(fits) - _MOST_LISTED:,} more" if len(fits) > _MOST_LISTED else ""
        raise LookupError(f"{name!r} fits several identities; give the IRI of one: {listed}{more}")

    def in_document(self, iri: str) -> dict[Span, Identity]:
        """Return the identities of a stored document's clusters, by the span of each one's first mention."""
        with self.keeper.opened() as (index, _):
            rows = index.rows(
                "SELECT begin, end, identity FROM documents JOIN records ON document = documents.id "
                "JOIN bundles ON bundles.id = bundle WHERE iri = ? ORDER BY begin, end DESC",
                str(iri),
            )
            loaded = {identity: self.by_iri(identity) for identity in {row[2] for row in rows}}
        return {(begin, end): found for begin, end, identity in rows if (found := loaded[identity])}

    def places(self, identity: Identity, limit: int | None = None) -> Iterator[Place]:
        """Yield a name of each of the identity's clusters. Its different bundles come first."""
        with self.keeper.opened() as (index, _):
            rows = index.rows(
                "SELECT (SELECT iri FROM documents WHERE id = document), data FROM records WHERE rowid IN "
                f"(SELECT records.rowid {RECORDS_OF_IDENTITY} "
                "ORDER BY row_number() OVER (PARTITION BY bundle ORDER BY rank), rank LIMIT ?) "
                "ORDER BY 1, begin",
                str(identity.iri),
                -1 if limit is None else limit,
            )
        for document, data in rows:
            yield Place.of(self.store.text_of(document) or "", decode_record(data).anchor, document)

    def _select(self, condition: str, values: list[str], limit: int, offset: int) -> list[Identity]:
        order = "ORDER BY mentions DESC, label, iri"
        chosen = f"SELECT id FROM identities WHERE {condition} {order} LIMIT ? OFFSET ?"
        with self.keeper.opened() as (index, _):
            rows = index.rows(
                f"SELECT iri, summary FROM identities WHERE id IN ({chosen}) {order}",
                *values,
                limit,
                offset,
            )
        return [Identity(self.store, self.keeper, iri, decode_summary(summary)) for iri, summary in rows]


def _spellings(identity: Identity) -> list[str]:
    """Return its label and then its names, each as it is searched for."""
    return [" ".join(search_words(name)) for name in (identity.label, *identity.names)]


def _described(identity: Identity) -> str:
    """Return an identity with what tells it from a namesake: its role, or else one of its documents."""
    hint = identity.roles[0] if identity.roles else f"in {document_name(identity.documents[0])}"
    return f"{identity.label} ({hint}) <{identity.iri}>"


def _condition(type: str | None, search: str | None) -> tuple[str, list[str]]:
    conditions, values = ["is_named"], []
    if type is not None:
        if (known := type.lower().replace("organization", "organisation")) not in TYPES:
            raise ValueError(f"there is no type {type!r}; choose one of {', '.join(TYPES)}")
        conditions.append("type = ?")
        values.append(known)
    # A search of punctuation alone has no words, and must find nothing.
    for word in search_words(search) or ("?",) if search and search.strip() else ():
        conditions.append(_HAS_WORD.format("word BETWEEN ? AND ?"))
        values += word, f"{word}\U0010ffff"
    return " AND ".join(conditions), values
