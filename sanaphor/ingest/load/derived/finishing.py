"""The end of every change to a KB's files: derive what they imply, and put the change on record."""

from dataclasses import replace
from hashlib import sha256

import pyoxigraph as ox

from sanaphor.ingest import terms
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.derived import hermit
from sanaphor.ingest.load.derived.classes import derive_ancestors
from sanaphor.ingest.load.derived.identities import derive_canonical, start_identity_queries
from sanaphor.ingest.load.own import lacks_keys, rebuild_own_layer
from sanaphor.ingest.load.scratch import Scratch, pairs_of, scratch_in
from sanaphor.ingest.progress import Progress
from sanaphor.ingest.taxonomy import class_quads
from sanaphor.knowledge.kb.local import kb_query
from sanaphor.knowledge.kb.manifests import OWN
from sanaphor.resources import ONTOLOGIES
from sanaphor.store.loaded import LoadedFile, forget, loaded_files, mark_unfinished, settle, unfinished
from sanaphor.store.store import Store
from sanaphor.store.version import kb_version, set_kb_version, with_loaded_files

DUMPS = "dumps"
"""Marks unfinished work on dumps, as `OWN` marks it on the user's own files."""
# Learned counts and those of each file of link texts saw the same links, so the largest holds.
_LINK_COUNTS = """
WITH pages AS (
    SELECT a, MAX(CAST(b AS INTEGER)) AS links, 'learned' AS origin FROM learned_counts GROUP BY a
    UNION ALL SELECT a, MAX(CAST(b AS INTEGER)), 'loaded' FROM loaded_counts GROUP BY a
), entities AS (
    SELECT COALESCE(canonical.b, pages.a) AS entity, SUM(links) AS links
    FROM pages LEFT JOIN canonical USING (a) GROUP BY entity, origin
)
SELECT entity, MAX(links) FROM entities GROUP BY entity
"""


def is_own(database: ox.Store, file: LoadedFile) -> bool:
    """Say whether a file is the user's own. One that is half read has no sources yet, but has a graph."""
    return OWN in file.sources or database.contains_named_graph(file.graph)


def finish(store: Store, added: list[LoadedFile], removed: list[LoadedFile], progress: Progress) -> None:
    """Derive what follows from added and removed files. Their record changes last, so this can be rerun."""
    database = store.database
    before = loaded_files(database)
    new = {file.digest: replace(file, complete=True) for file in added}
    paths = {file.path for file in added}
    replaced = [file for file in before if file.path in paths and file.digest not in new]
    dropped = [*removed, *(file for file in replaced if is_own(database, file))]
    after = list(({file.digest: file for file in before if file not in dropped} | new).values())
    if not unfinished(database) and _complete(after) == _complete(before) and not lacks_keys(database):
        for file in dropped:
            forget(database, file)
        return

    if not any(database.quads_for_pattern(None, terms.COARSE_TYPE, None, ox.DefaultGraph())):
        database.extend(class_quads(None))
    if DUMPS in unfinished(database):
        _derive_from_dumps(store, progress)
        progress("Compacting the store", 0, None)
        database.optimize()
        mark_unfinished(database, OWN, instead_of=DUMPS)

    own = [file for file in after if file.complete and OWN in file.sources]
    graphs, inferred = [file.graph for file in own], []
    if any(file.classify for file in own):
        progress("Classifying with HermiT", 0, None)
        inferred = hermit.classify(database, graphs)
    mark_unfinished(database, OWN)
    rebuild_own_layer(database, graphs, inferred)
    set_kb_version(database, with_loaded_files(kb_version(database), _fingerprint(after)))
    settle(database, OWN, recorded=new.values(), forgotten=dropped)


def _derive_from_dumps(store: Store, progress: Progress) -> None:
    """Close the taxonomies, and bring each entity's facts to its one IRI, whatever the order of the dumps."""
    progress("Closing the taxonomies", 0, None)
    store.database.load(path=ONTOLOGIES / "alignments.ttl")
    with scratch_in(store.scratch_folder(), store.database) as scratch:
        start_identity_queries(scratch)
        derive_ancestors(scratch)
        progress("Giving each entity one IRI", 0, None)
        _keep_what_was_learned(scratch)
        derive_canonical(scratch)
        progress("Gathering each entity's facts", 0, None)
        _gather_facts(scratch)


def _gather_facts(scratch: Scratch) -> None:
    facts = {name: kb_query(f"kb/derive/{name}") for name in ("type", "gender", "ambiguous")}
    counts = {
        "learned_counts": pairs_of("learned:linkCount"),
        "loaded_counts": kb_query("kb/derive/link-counts"),
    }
    scratch.start(
        *facts.values(), *counts.values(), *(pairs_of(f"sana:{name}") for name in (*facts, "linkCount"))
    )
    for table, query in (facts | counts).items():
        scratch.fill(table, scratch.select(query))
    for name in facts:
        scratch.replace(f"sana:{name}", f"SELECT a, b FROM {name}")
    scratch.replace("sana:linkCount", _LINK_COUNTS)


def _keep_what_was_learned(scratch: Scratch) -> None:
    """Copy the learned redirects and counts before the first load rewrites them. Later loads need them."""
    if not any(scratch.database.quads_for_pattern(*terms.LEARNED_IS_KEPT)):
        for derived, kept in terms.KEPT_AS.items():
            learned = scratch.select(pairs_of(str(derived)))
            writing.append(scratch.database, (f"{a} {kept} {b} ." for a, b in learned))
        scratch.database.add(terms.LEARNED_IS_KEPT)


def _complete(files: list[LoadedFile]) -> set[LoadedFile]:
    return {file for file in files if file.complete}


def _fingerprint(files: list[LoadedFile]) -> str | None:
    content = sorted(repr(replace(file, path="")) for file in files)
    return sha256("".join(content).encode()).hexdigest()[:12] if files else None
