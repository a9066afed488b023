"""Brings the identities up to date after a change, by grouping afresh the bundles around it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import chain
from urllib.parse import quote

from rdflib import URIRef

from sanaphor.corpus.identities.anchors import JOINING, PARTING, partners, renew_anchors
from sanaphor.corpus.identities.bundles import UNPLACED, Bundle, Bundles, decode_record, encode, rank_of
from sanaphor.corpus.identities.grouping import (
    LEAST_PROBABILITY,
    Group,
    grouped,
    is_ambiguous,
    obstacle,
)
from sanaphor.corpus.identities.index import Index
from sanaphor.corpus.identities.names import analysed
from sanaphor.corpus.identities.records import Record, context_of, fullness, records_of
from sanaphor.corpus.identities.summaries import OWN_IDENTITIES, Summaries, search_words
from sanaphor.corrected import is_refused
from sanaphor.document import Document
from sanaphor.store.changes.change import Delta
from sanaphor.store.changes.corrections import Corrections
from sanaphor.store.store import Store

_LARGEST_REGION = 48
"""Where more bundles than this hang together, a new one joins the best identity and the rest stay."""
_PLAIN_PROBABILITY, _PLAIN_WITNESSES = 0.8, 8
_LONGEST_SLUG = 60


@dataclass(frozen=True, slots=True)
class Earlier:
    """The identities that a store's graph holds, whose IRIs must last when the index is built anew."""

    of_cluster: Mapping[str, str] = field(default_factory=dict)
    iris: Collection[str] = ()


class Resolver:
    """Makes one change to an index, and puts the triples that follow from it into a delta."""

    def __init__(
        self,
        store: Store,
        index: Index,
        bundles: Bundles,
        corrections: Corrections,
        delta: Delta,
        earlier: Earlier | None = None,
    ) -> None:
        self._store, self._index, self._bundles, self._corrections = store, index, bundles, corrections
        self._summaries, self._earlier = Summaries(index, store.database, delta), earlier or Earlier()
        self._resampled: dict[int, Bundle] = {}
        self._waiting: dict[int, list[tuple[str, Record]]] = {}
        """The records of the bundles that have no identity yet, each with its document."""
        self._lone: set[int] = set()
        """The new bundles that nothing ties to any other. Most are such, and they need no grouping."""
        self._added: list[tuple[str, Record, Bundle]] = []
        self._former: dict[str, str] = {}
        """The identity that each name had in a document that is being replaced."""

    def follow(self, documents: Mapping[str, Document | None], numbers: Collection[int]) -> None:
        """Take in these documents, where None is a removal, and the corrections with these numbers."""
        self._bundles.trim_cache()
        for iri, document in documents.items():
            self._remove(iri)
            if document:
                own = tuple(self._corrections.in_document(iri))
                self._add(
                    iri,
                    replace(document, iri=URIRef(iri), corrections=own)
                    if own or document.corrections
                    else document,
                )
        changed = self._rescore()

        texts = {iri: document.text if document else None for iri, document in documents.items()}

        def text_of(iri: str) -> str | None:
            return texts[iri] if iri in texts else self._store.text_of(iri)

        corrected: set[int] = set()
        for number in {
            *numbers,
            *(c.number for iri in documents for c in self._corrections.in_document(iri)),
        }:
            corrected |= renew_anchors(self._index, number, self._corrections.by_number.get(number), text_of)
        # A correction must take its whole effect, however many bundles it touches.
        limit = None if numbers or corrected else _LARGEST_REGION
        self._group(sorted(map(self._bundles.__getitem__, changed | corrected), key=lambda b: b.key), limit)
        self._redirect_replaced()
        for id in corrected:
            self._summaries.load(self._bundles[id].identity)
        self._summaries.save(self._chosen_labels())

    def _group(self, seeds: list[Bundle], limit: int | None) -> None:
        done: set[int] = set()
        for seed in seeds:
            if seed.id in done:
                continue
            if seed.id in self._lone:
                self._move(seed, self._new_iri([seed], set()))
            elif limit and self._is_one_more_of_its_name(seed):
                self._join_best(seed)
            elif region := self._region(seed, limit):
                done.update(region)
                self._regroup(region)
            elif seed.identity == UNPLACED:
                self._join_best(seed)

    def _remove(self, iri: str) -> None:
        if (id := self._index.value("SELECT id FROM documents WHERE iri = ?", iri)) is None:
            return
        for bundle_id, rank, data in self._index.rows(
            "SELECT bundle, rank, data FROM records WHERE document = ?", id
        ):
            bundle, record = self._bundles[bundle_id], decode_record(data)
            self._summaries.count(bundle.identity, iri, record, -1)
            self._former.update(dict.fromkeys((f"{iri} {name}" for name in record.names), bundle.identity))
            if rank <= bundle.sample_limit:
                self._resampled[bundle.id] = bundle
        self._index.run("DELETE FROM records WHERE document = ?", (id,))
        self._index.run("DELETE FROM documents WHERE id = ?", (id,))

    def _add(self, iri: str, document: Document) -> None:
        records = list(records_of(document))
        context = encode(context_of(document, records))
        id = self._index.run("INSERT INTO documents VALUES (NULL, ?, ?)", (iri, context)).lastrowid
        rows = []
        for record in records:
            bundle, rank = self._bundles.of_record(iri, record), rank_of(iri, record)
            self._added.append((iri, record, bundle))
            if bundle.identity == UNPLACED:
                self._waiting.setdefault(bundle.id, []).append((iri, record))
            else:
                self._summaries.count(bundle.identity, iri, record, 1)
            if rank <= bundle.sample_limit:
                self._resampled[bundle.id] = bundle
            counts = len(record.spans), record.quotations, record.confidence if record.names else None
            sentences = " ".join(map(str, record.sentences))
            rows.append((id, *record.spans[0], bundle.id, rank, *counts, sentences, encode(record)))
        self._index.run_each("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def _rescore(self) -> set[int]:
        """Delete the bundles that are empty, and score the changed ones. Return those to group again."""
        changed, left, gone, related = set(self._waiting), [], set(), set[int]()
        for bundle in self._resampled.values():
            if len(self._waiting.get(bundle.id, ())) == 1 or self._bundles.resample(bundle):
                left.append(bundle)
                continue
            changed.update(self._bundles.edges(bundle.id), self._members(bundle.identity, _LARGEST_REGION))
            self._bundles.delete(bundle)
            gone.add(bundle.id)
        for bundle in left:
            if others := self._bundles.rescore(bundle):
                changed.add(bundle.id)
                related.update(others, [bundle.id])
        if not (self._former or self._earlier.iris or self._corrections.by_number):
            self._lone = self._waiting.keys() - related
        return changed - gone

    def _members(self, identity: str, limit: int | None) -> list[int]:
        """Return an identity's bundles. Past the limit, one more is enough to show that."""
        members = "SELECT id FROM bundles WHERE identity = ? LIMIT ?"
        return self._index.column(members, identity, -1 if limit is None else limit + 1)

    def _region(self, seed: Bundle, limit: int | None) -> dict[int, dict[int, float]] | None:
        """Return the edges of all bundles that could share an identity with this one, or None if too many."""
        region: dict[int, dict[int, float]] = {}
        seen, queue, identities = {seed.id}, [seed.id], {UNPLACED}
        for id in queue:
            region[id] = self._bundles.edges(id)
            near = [other for other, probability in region[id].items() if probability >= LEAST_PROBABILITY]
            if (identity := self._bundles[id].identity) not in identities:
                identities.add(identity)
                near += self._members(identity, limit)
            near += (other for _, _, other in self._partners(id))
            queue += (new := [other for other in dict.fromkeys(near) if other not in seen])
            seen.update(new)
            if limit and len(seen) > limit:
                return None
        return region

    def _partners(self, id: int) -> list[tuple[int, bool, int]]:
        return partners(self._index, id) if self._corrections.by_number else []

    def _regroup(self, region: dict[int, dict[int, float]]) -> None:
        bundles = {bundle.key: bundle for bundle in map(self._bundles.__getitem__, region)}
        key_of = {bundle.id: key for key, bundle in bundles.items()}
        alone = {key: self._group_of(bundle) for key, bundle in bundles.items()}
        together = [
            (key, key_of[other])
            for key in sorted(bundles)
            for number, _, other in self._partners(bundles[key].id)
            if self._corrections.by_number[number].kind in JOINING
        ]
        edges = {
            key_of[a]: {key_of[b]: p for b, p in near.items() if b in key_of} for a, near in region.items()
        }
        groups = grouped(alone, together, edges) if len(region) > 1 else alone.values()
        self._assign([([bundles[key] for key in sorted(group.bundles)], group.entity) for group in groups])

    def _group_of(self, bundle: Bundle) -> Group:
        return group_of(self._index, self._bundles, self._corrections, bundle)

    def _is_one_more_of_its_name(self, bundle: Bundle) -> bool:
        """Whether a new bundle plainly joins others of its name, and so needs no grouping afresh."""
        if bundle.identity != UNPLACED:
            return False
        edges = [
            (p, self._bundles[id])
            for id, p in self._bundles.edges(bundle.id).items()
            if p >= LEAST_PROBABILITY
        ]
        identities = {other.identity for _, other in edges}
        witnesses = sum(p >= _PLAIN_PROBABILITY and other.name == bundle.name for p, other in edges)
        return len(identities) == 1 and UNPLACED not in identities and witnesses >= _PLAIN_WITNESSES

    def _join_best(self, bundle: Bundle) -> None:
        edges = ((p, self._bundles[id]) for id, p in self._bundles.edges(bundle.id).items())
        likely = sorted((pair for pair in edges if pair[0] >= LEAST_PROBABILITY), key=lambda pair: -pair[0])
        own = self._group_of(bundle)
        if not is_ambiguous(bundle.name, ((p, other.name) for p, other in likely)):
            for _, other in likely:
                if other.identity == UNPLACED:
                    continue
                group, summary = self._group_of(other), self._summaries.load(other.identity)
                group.entity = None if other.identity.startswith(OWN_IDENTITIES) else other.identity
                group.names |= {analysed(name, summary.type) for name in summary.names}
                if not obstacle(own, group):
                    return self._move(bundle, other.identity)
        return self._move(bundle, self._new_iri([bundle], set()))

    def _assign(self, groups: list[tuple[list[Bundle], str | None]]) -> None:
        """Give each group an IRI: its entity, or else the one that most of its clusters had, or a new one."""
        before = {bundle.id: bundle.identity for members, _ in groups for bundle in members}
        claims = sorted(
            (-count, iri, position)
            for position, (members, entity) in enumerate(groups)
            for iri, count in (self._claims(members) if not entity else {}).items()
        )
        chosen = {position: entity for position, (_, entity) in enumerate(groups) if entity}
        taken = set(chosen.values())
        for _, iri, position in claims:
            if position not in chosen and iri not in taken:
                chosen[position] = iri
                taken.add(iri)
        for position, (members, _) in enumerate(groups):
            iri = chosen.get(position) or self._new_iri(members, {*before.values(), *self._former.values()})
            for bundle in members:
                self._move(bundle, iri)
        for id, iri in before.items():
            if iri.startswith(OWN_IDENTITIES) and iri not in taken:
                taken.add(iri)
                self._summaries.redirect(iri, self._bundles[id].identity)

    def _claims(self, members: list[Bundle]) -> Counter[str]:
        claims = Counter[str]()
        for bundle in members:
            if bundle.identity.startswith(OWN_IDENTITIES):
                size = "SELECT COUNT(*) FROM (SELECT 1 FROM records WHERE bundle = ? LIMIT 100)"
                claims[bundle.identity] += self._index.value(size, bundle.id) if len(members) > 1 else 1
            for document, record in self._waiting.get(bundle.id, ()):
                for iri in self._former_iris(document, record):
                    if (
                        iri.startswith(OWN_IDENTITIES)
                        and not self._members(iri, 0)
                        and not self._leads_to(iri)
                    ):
                        claims[iri] += 0
        return claims

    def _former_iris(self, document: str, record: Record) -> list[str]:
        if not (self._former or self._earlier.iris):
            return []
        cluster = "{}#cluster_{}_{}".format(document, *record.spans[0])
        found = (
            self._earlier.of_cluster.get(cluster),
            *(self._former.get(f"{document} {name}") for name in record.names),
        )
        return list(filter(None, found))

    def _leads_to(self, iri: str) -> str | None:
        target: str | None = self._index.value("SELECT target FROM redirects WHERE iri = ?", iri)
        return target

    def _new_iri(self, members: list[Bundle], left: set[str]) -> str:
        """Make an IRI from the fullest name. A group that has `left` its survivor gets its old IRI back."""
        named = members[0] if len(members) == 1 else max(members, key=lambda b: fullness(b.text, b.type)[:2])
        slug = quote("-".join(_slug_words(named))[:_LONGEST_SLUG]) or "unnamed"
        endings = chain([""], (f"-{sha256(named.key.encode()).hexdigest()[:n]}" for n in range(4, 64)))
        for iri in (OWN_IDENTITIES + slug + ending for ending in endings):
            if (target := self._leads_to(iri)) in left:
                self._summaries.reclaim(iri, target)
                return iri
            if not (target or self._summaries.exists(iri) or iri in self._earlier.iris):
                return iri
        raise AssertionError("two bundles have one key")

    def _move(self, bundle: Bundle, identity: str) -> None:
        if bundle.identity == identity:
            return
        if (records := self._waiting.pop(bundle.id, None)) is None:
            rows = self._index.rows(
                "SELECT iri, data FROM records JOIN documents ON documents.id = document WHERE bundle = ?",
                bundle.id,
            )
            records = [(document, decode_record(data)) for document, data in rows]
            for document, record in records:
                self._summaries.count(bundle.identity, document, record, -1)
        for document, record in records:
            self._summaries.count(identity, document, record, 1)
        self._bundles.move(bundle, identity)

    def _redirect_replaced(self) -> None:
        """Lead an identity that a replacement has emptied to the one that its names have now."""
        for document, record, bundle in self._added if self._former else ():
            for name in record.names:
                iri = self._former.get(f"{document} {name}", "")
                if iri.startswith(OWN_IDENTITIES) and not (
                    self._summaries.load(iri).records or self._leads_to(iri)
                ):
                    self._summaries.redirect(iri, bundle.identity)

    def _chosen_labels(self) -> dict[str, str]:
        """Return the labels that corrections give. The latest one wins."""
        anchored = (
            "SELECT identity FROM anchors JOIN bundles ON id = bundle WHERE correction = ? "
            "GROUP BY identity ORDER BY COUNT(*) DESC, identity"
        )
        return {self._index.value(anchored, c.number): c.label for c in self._corrections.renamings}


def _slug_words(bundle: Bundle) -> Sequence[str]:
    return bundle.name.words if bundle.name.person else search_words(bundle.text)


def group_of(index: Index, bundles: Bundles, corrections: Corrections, bundle: Bundle) -> Group:
    """Return the group of one bundle alone, with what the corrections say of it."""
    refused = {
        c.refused for c in corrections.refusals if c.refused and is_refused([c], bundle.text, c.refused)
    }
    apart_from = {
        bundles[other].key
        for number, is_same_side, other in (partners(index, bundle.id) if corrections.by_number else ())
        if corrections.by_number[number].kind in PARTING and not is_same_side
    }
    return Group({bundle.key}, {bundle.name}, bundle.entity, bool(bundle.has_no_link), refused, apart_from)
