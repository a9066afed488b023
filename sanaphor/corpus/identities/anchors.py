"""Finds the bundles that corrections of identities speak of."""

from collections.abc import Callable, Iterable, Iterator

from sanaphor.corpus.identities.bundles import decode_record
from sanaphor.corpus.identities.index import Index
from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Span

JOINING = (CorrectionKind.MERGE, CorrectionKind.IS)
PARTING = (CorrectionKind.SEPARATE, CorrectionKind.IS_NOT, CorrectionKind.APART)
ANCHORED = (*JOINING, *PARTING, CorrectionKind.RENAME)

_LEAST_OVERLAP = 0.25

Texts = Callable[[str], str | None]
"""Returns the text of the document with an IRI, or None if there is no such document."""


def bundles_at(index: Index, places: Iterable[Place], texts: Texts) -> Iterator[int]:
    """Yield the bundle of the cluster at each place that still fits its document."""
    for place in places:
        text = texts(place.document)
        if span := text and place.span_in(text):
            rows = index.rows(
                "SELECT bundle, data FROM records JOIN documents ON documents.id = document WHERE iri = ?",
                place.document,
            )
            # A new model may draw the mention otherwise.
            fits = (
                (max(_overlap(span, s) for s in decode_record(data).spans), bundle) for bundle, data in rows
            )
            overlap, bundle = max(fits, default=(0.0, 0))
            if overlap >= _LEAST_OVERLAP:
                yield bundle


def renew_anchors(index: Index, number: int, correction: Correction | None, texts: Texts) -> set[int]:
    """Anchor a correction afresh. If that changes anything, return its bundles, the old and the new."""
    before = set(index.rows("SELECT side, bundle FROM anchors WHERE correction = ?", number))
    sides = (correction.mentions, correction.others) if correction and correction.kind in ANCHORED else ()
    now = {(side, bundle) for side, places in enumerate(sides) for bundle in bundles_at(index, places, texts)}
    if now == before:
        return set()
    index.run("DELETE FROM anchors WHERE correction = ?", (number,))
    index.run_each("INSERT INTO anchors VALUES (?, ?, ?)", ((number, *anchor) for anchor in now))
    return {bundle for _, bundle in before | now}


def partners(index: Index, bundle: int) -> list[tuple[int, bool, int]]:
    """Return the bundles that share a correction with this one, each after its number and a flag.

    The flag says whether the two are on the same side of the correction.
    """
    return index.rows(
        "SELECT a.correction, a.side = b.side, b.bundle FROM anchors a JOIN anchors b USING (correction) "
        "WHERE a.bundle = ? AND b.bundle != a.bundle",
        bundle,
    )


def _overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / max(max(a[1], b[1]) - min(a[0], b[0]), 1)
