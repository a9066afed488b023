"""The last step of a load. It reads only what the dumps appended, so their order does not matter."""

from collections.abc import Callable
from pathlib import Path

import pyoxigraph as ox

from sanaphor.ingest import terms
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.derived.classes import derive_ancestors
from sanaphor.ingest.load.derived.identities import derive_canonical
from sanaphor.ingest.load.scratch import Scratch, derive_query, scratch_in
from sanaphor.resources import ONTOLOGIES

# Learned counts and those of each file of link texts saw the same links, so the largest holds.
_LINK_COUNTS = """
WITH pages AS (
    SELECT a, CAST(b AS INTEGER) AS links, 'learned' AS origin FROM learned_counts
    UNION ALL SELECT a, MAX(CAST(b AS INTEGER)), 'loaded' FROM loaded_counts GROUP BY a
), entities AS (
    SELECT COALESCE(canonical.b, pages.a) AS entity, SUM(links) AS links
    FROM pages LEFT JOIN canonical USING (a) GROUP BY entity, origin
)
SELECT entity, MAX(links) FROM entities GROUP BY entity
"""


def derive(database: ox.Store, folder: Path, announce: Callable[[str], object]) -> None:
    """Bring each entity's facts to its one IRI, and close the taxonomies. `folder` takes scratch files."""
    announce("Closing the taxonomies")
    database.load(path=ONTOLOGIES / "alignments.ttl")
    with scratch_in(folder, database) as scratch:
        derive_ancestors(scratch)
        announce("Giving each entity one IRI")
        _keep_what_was_learned(scratch)
        derive_canonical(scratch)
        announce("Gathering each entity's facts")
        for name in ("type", "gender", "ambiguous"):
            scratch.fill(name, scratch.select(derive_query(name)))
            scratch.replace(f"sana:{name}", f"SELECT a, b FROM {name}")
        scratch.fill("learned_counts", scratch.select("SELECT ?a ?b { ?a learned:linkCount ?b }"))
        scratch.fill("loaded_counts", scratch.select(derive_query("link-counts")))
        scratch.replace("sana:linkCount", _LINK_COUNTS)


def _keep_what_was_learned(scratch: Scratch) -> None:
    """Until the first load, each canonical IRI and count was learned. Every later run needs those again."""
    if not any(scratch.database.quads_for_pattern(*terms.LEARNED_IS_KEPT)):
        for derived, kept in terms.KEPT_AS.items():
            learned = scratch.select(f"SELECT ?a ?b {{ ?a {derived} ?b }}")
            writing.append(scratch.database, (f"{a} {kept} {b} ." for a, b in learned))
        scratch.database.add(terms.LEARNED_IS_KEPT)
