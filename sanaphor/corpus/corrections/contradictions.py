"""Finds the earlier correction that a new one contradicts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NoReturn

from sanaphor.corpus.corrections.editing import components
from sanaphor.corrected import spans_of
from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Document

_JOINING = (CorrectionKind.TOGETHER, CorrectionKind.MERGE, CorrectionKind.IS)
_PARTING = (CorrectionKind.APART, CorrectionKind.SEPARATE, CorrectionKind.IS_NOT)
_PINNING = (CorrectionKind.LINK, CorrectionKind.NO_LINK)
_ABOUT_IDENTITIES = (CorrectionKind.MERGE, CorrectionKind.SEPARATE, CorrectionKind.RENAME)

_Key = tuple[str, int, int, str]


def refuse(earlier: Correction) -> NoReturn:
    if earlier.number:
        way_out = f"take that back first with: sanaphor corrections undo {earlier.number}"
        raise ValueError(f"this contradicts correction {earlier.number} ({str(earlier)[:-1]}); {way_out}")
    raise ValueError(f"this contradicts an earlier correction ({str(earlier)[:-1]}); take that back first")


def check_consistent(earlier: Sequence[Correction], new: Correction) -> None:
    """Raise ValueError, naming the earlier correction at fault, if they cannot all hold with the new one."""
    if _can_all_hold([*earlier, new]):
        return
    if not _can_all_hold([new]):
        raise ValueError("a mention cannot be apart from itself; name two different mentions")
    # Of a chain of corrections, the latest is the one to take back.
    refuse(next(earlier[n] for n in range(len(earlier)) if not _can_all_hold([*earlier[: n + 1], new])))


def check_one_link_each(document: Document, earlier: Iterable[Correction], new: Correction) -> None:
    """Raise ValueError if the new correction links a cluster that an earlier one links otherwise."""
    if new.kind not in _PINNING:
        return
    pinned = set(spans_of(document, new.mentions))
    clusters = ({mention.span for mention in cluster.mentions} for cluster in document.clusters)
    spans = {span for cluster in clusters if not pinned.isdisjoint(cluster) for span in cluster}
    for correction in earlier:
        is_other_link = correction.kind in _PINNING and correction.entity != new.entity
        if is_other_link and not spans.isdisjoint(spans_of(document, correction.mentions)):
            refuse(correction)


def _can_all_hold(corrections: Sequence[Correction]) -> bool:
    def of_kind(*kinds: CorrectionKind) -> list[Correction]:
        return [correction for correction in corrections if correction.kind in kinds]

    gone = {key for correction in of_kind(CorrectionKind.NO_MENTION) for key in _keys(correction.mentions)}
    needing = (c for c in corrections if c.kind not in (CorrectionKind.NO_MENTION, *_ABOUT_IDENTITIES))
    if any(not gone.isdisjoint(_keys(_own_places(correction))) for correction in needing):
        return False
    root_of = components(_keys(correction.places) for correction in of_kind(*_JOINING))
    links: dict[_Key, set[str | None]] = defaultdict(set)
    for correction in of_kind(*_PINNING):
        for key in _keys(correction.mentions):
            links[root_of.get(key, key)].add(correction.entity)
    if any(len(entities) > 1 for entities in links.values()):
        return False

    def things(places: Iterable[Place]) -> set[object]:
        roots = {root_of.get(key, key) for key in _keys(places)}
        return {*roots, *(entity for root in roots for entity in links.get(root, ()) if entity)}

    return all(things(c.mentions).isdisjoint(things(c.others)) for c in of_kind(*_PARTING))


def _own_places(correction: Correction) -> tuple[Place, ...]:
    is_pair = correction.kind in (CorrectionKind.TOGETHER, CorrectionKind.APART)
    return correction.places if is_pair else correction.mentions


def _keys(places: Iterable[Place]) -> list[_Key]:
    return [(place.document, place.begin, place.end, place.words) for place in places]
