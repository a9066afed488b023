"""Files records into bundles, and scores each bundle against those whose names may be related."""

import heapq
import math
from dataclasses import dataclass, field
from zlib import crc32

import msgspec

from sanaphor.corpus.identities.index import Index
from sanaphor.corpus.identities.names import Name, analysed, relation
from sanaphor.corpus.identities.records import Context, Record
from sanaphor.corpus.identities.scorer import Evidence, Sample, probability
from sanaphor.document import Gender

LEAST_EDGE = 0.15
"""A pair that is less likely than this is forgotten."""
UNPLACED = ""
"""The identity of a new bundle, until it is grouped."""

_SAMPLE_SIZE = 4
_MOST_FOUND = 48
"""Under each key, the latest ones. This is what keeps the cost of a document the same in a large store."""
_MOST_SCORED = 16
_SKETCH_BITS = 2048
_NO_LIMIT = 1 << 32
_MOST_CACHED = 100_000
_MOST_STEMS_CACHED = 1_500_000

encode = msgspec.msgpack.Encoder().encode
decode_record = msgspec.msgpack.Decoder(Record).decode
_decode_context = msgspec.msgpack.Decoder(Context).decode


@dataclass(slots=True)
class Bundle:
    id: int
    key: str
    identity: str
    sample_limit: int
    """A record with a lower rank than this changes the sample."""
    text: str
    type: str
    gender: str | None
    entity: str | None
    is_linked_surely: bool
    has_no_link: bool
    sketch: bytes | None = None
    name: Name = field(init=False)

    def __post_init__(self) -> None:
        self.name = analysed(self.text, self.type, Gender(self.gender) if self.gender else None)


def rank_of(document: str, record: Record) -> int:
    """A hash chooses the sample, so that it is the same in whatever order the documents came."""
    return crc32(f"{document} {record.spans[0]}".encode())


class Bundles:
    """The bundles of an index, with a cache. Make a new one when the index is rolled back."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._by_id: dict[int, Bundle] = {}
        self._by_key: dict[str, Bundle] = {}
        self._evidence: dict[int, Evidence] = {}
        self._stems_cached = 0

    def trim_cache(self) -> None:
        if len(self._by_id) > _MOST_CACHED:
            self._by_id, self._by_key = {}, {}
        if self._stems_cached > _MOST_STEMS_CACHED:
            self._evidence, self._stems_cached = {}, 0

    def __getitem__(self, id: int) -> Bundle:
        bundle = self._by_id.get(id) or self._load("id", id)
        assert bundle
        return bundle

    def of_record(self, document: str, record: Record) -> Bundle:
        """Return the bundle in which a record belongs, which may be new."""
        name, is_sure = record.analysed_name, bool(record.entity) and record.confidence is None
        if record.entity:
            key = f"{name.key if record.names else ''}|{record.entity}|{is_sure:d}"
        elif record.names and name.is_rare and not record.is_kept_apart:
            key = name.key
        else:
            key = f"{name.key}|{document}|{record.spans[0][0]}:{record.spans[0][1]}|{record.has_no_link:d}"
        if known := self._by_key.get(key) or self._load("key", key):
            return known
        text = record.name if record.names else ""
        values = (key, record.entity or UNPLACED, _NO_LIMIT, text, record.type, record.gender, record.entity)
        row = (*values, is_sure, record.has_no_link)
        id = (
            self._index.run(
                "INSERT INTO bundles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)", row
            ).lastrowid
            or 0
        )
        bundle = self._by_id[id] = self._by_key[key] = Bundle(id, *row)
        self._index.run_each("INSERT INTO blocks VALUES (?, ?)", ((key, id) for key in _keys_offered(bundle)))
        return bundle

    def move(self, bundle: Bundle, identity: str) -> None:
        bundle.identity = identity
        self._index.run("UPDATE bundles SET identity = ? WHERE id = ?", (identity, bundle.id))

    def edges(self, id: int) -> dict[int, float]:
        return dict(self._index.rows("SELECT b, probability FROM edges WHERE a = ?", id))

    def resample(self, bundle: Bundle) -> bool:
        """Take note that a bundle's sample has changed. Return whether it has any record left."""
        self._evidence.pop(bundle.id, None)
        ranks = self._index.column(
            "SELECT rank FROM records WHERE bundle = ? ORDER BY rank LIMIT ?", bundle.id, _SAMPLE_SIZE
        )
        limit = ranks[-1] if len(ranks) == _SAMPLE_SIZE else _NO_LIMIT
        if limit != bundle.sample_limit or bundle.sketch:
            bundle.sample_limit, bundle.sketch = limit, None
            self._index.run(
                "UPDATE bundles SET sample_limit = ?, sketch = NULL WHERE id = ?", (limit, bundle.id)
            )
        return bool(ranks)

    def rescore(self, bundle: Bundle) -> list[int]:
        """Score a bundle against its candidates. Return those with which its edge has changed."""
        if not (candidates := self.candidates(bundle)):
            return []
        before, own = self.edges(bundle.id), self.evidence(bundle)
        scores = {other.id: probability(own, self.evidence(other)) for other in candidates}
        kept = {other: p for other, p in scores.items() if p >= LEAST_EDGE and p != before.get(other)}
        lost = [other for other, p in scores.items() if p < LEAST_EDGE and other in before]
        self._delete_edges(bundle.id, lost)
        self._index.run_each(
            "INSERT OR REPLACE INTO edges VALUES (?, ?, ?)",
            (row for other, p in kept.items() for row in ((bundle.id, other, p), (other, bundle.id, p))),
        )
        return [*kept, *lost]

    def candidates(self, bundle: Bundle) -> list[Bundle]:
        """Return the bundles whose names are related to this one's. Two linked ones are never compared."""
        latest = "SELECT bundle FROM blocks WHERE key = ? ORDER BY bundle DESC LIMIT ?"
        ids = {id for key in _keys_sought(bundle) for id in self._index.column(latest, key, _MOST_FOUND)}
        others = (self[id] for id in sorted(ids - {bundle.id}))
        found = [o for o in others if not (bundle.entity and o.entity) and relation(bundle.name, o.name)]
        if len(found) <= _MOST_SCORED:
            return found
        own = self._sketch(bundle)

        def promise(other: Bundle) -> tuple[bool, float]:
            """Rare names come first, and then those whose texts share more words than chance would give."""
            size = (theirs := self._sketch(other)).bit_count()
            shared = (own & theirs).bit_count() - own.bit_count() * size / _SKETCH_BITS
            return bundle.name.is_rare and other.name.is_rare, shared / math.sqrt(size + 1)

        return heapq.nlargest(_MOST_SCORED, found, key=promise)

    def _sketch(self, bundle: Bundle) -> int:
        """Return a number with a bit for each word of the bundle's texts. Comparing two is very quick."""
        if bundle.sketch is None:
            stems = {stem for sample in self.evidence(bundle).samples for stem in sample.context.stems}
            bits = sum(1 << bit for bit in {crc32(stem.encode()) % _SKETCH_BITS for stem in stems})
            bundle.sketch = bits.to_bytes(_SKETCH_BITS // 8)
            self._index.run("UPDATE bundles SET sketch = ? WHERE id = ?", (bundle.sketch, bundle.id))
        return int.from_bytes(bundle.sketch)

    def evidence(self, bundle: Bundle) -> Evidence:
        if bundle.id not in self._evidence:
            rows = self._index.rows(
                "SELECT document, context, data FROM records JOIN documents ON documents.id = document "
                "WHERE bundle = ? ORDER BY rank LIMIT ?",
                bundle.id,
                _SAMPLE_SIZE,
            )
            samples = tuple(Sample.of(id, _decode_context(c), decode_record(data)) for id, c, data in rows)
            self._stems_cached += sum(len(sample.context.stems) + len(sample.near) for sample in samples)
            self._evidence[bundle.id] = Evidence(
                bundle.name, bool(bundle.entity), bundle.is_linked_surely, samples
            )
        return self._evidence[bundle.id]

    def delete(self, bundle: Bundle) -> None:
        self._delete_edges(bundle.id, list(self.edges(bundle.id)))
        offered = ((key, bundle.id) for key in _keys_offered(bundle))
        self._index.run_each("DELETE FROM blocks WHERE key = ? AND bundle = ?", offered)
        self._index.run("DELETE FROM anchors WHERE bundle = ?", (bundle.id,))
        self._index.run("DELETE FROM bundles WHERE id = ?", (bundle.id,))
        del self._by_id[bundle.id], self._by_key[bundle.key]

    def _delete_edges(self, id: int, others: list[int]) -> None:
        pairs = (pair for other in others for pair in ((id, other), (other, id)))
        self._index.run_each("DELETE FROM edges WHERE a = ? AND b = ?", pairs)

    def _load(self, column: str, value: object) -> Bundle | None:
        row = self._index.run(f"SELECT * FROM bundles WHERE {column} = ?", (value,)).fetchone()
        if row is None:
            return None
        bundle = self._by_id[row[0]] = self._by_key[row[1]] = Bundle(*row)
        return bundle


def _keys_offered(bundle: Bundle) -> list[str]:
    """A bundle is filed under "=" with its own keys, and under "<" with its short forms."""
    name = bundle.name
    return (
        [*(f"={key}" for key in name.keys), *(f"<{key}" for key in name.short_forms)] if bundle.text else []
    )


def _keys_sought(bundle: Bundle) -> list[str]:
    name = bundle.name
    whole = name.keys if name.is_part else () if name.person else ["".join(name.words)]
    fuller = [f"<{key}" for key in whole]
    return [*(f"={key}" for key in name.keys | name.short_forms), *fuller] if bundle.text else []
