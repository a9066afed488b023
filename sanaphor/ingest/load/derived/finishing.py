"""The end of every change to a KB's files: derive what they imply, and put the change on record."""

from dataclasses import replace
from hashlib import sha256

import pyoxigraph as ox

from sanaphor.ingest import terms
from sanaphor.ingest.load.derived import hermit
from sanaphor.ingest.load.derived.derive import derive
from sanaphor.ingest.load.own import rebuild_own_layer
from sanaphor.ingest.progress import Progress
from sanaphor.ingest.taxonomy import class_quads
from sanaphor.knowledge.kb.manifests import OWN
from sanaphor.store.loaded import LoadedFile, forget, loaded_files, mark_unfinished, settle, unfinished
from sanaphor.store.store import Store
from sanaphor.store.version import kb_version, set_kb_version, with_loaded_files

DUMPS = "dumps"
"""The kind of every file but the user's own."""


def is_own(database: ox.Store, file: LoadedFile) -> bool:
    """The sources of a file are not known until it has been read."""
    return OWN in file.sources or database.contains_named_graph(file.graph)


def finish(store: Store, added: list[LoadedFile], removed: list[LoadedFile], progress: Progress) -> None:
    """Add and remove files of the user's own. The record changes last, so a killed run can be repeated."""
    database = store.database
    before = loaded_files(database)
    new = {file.digest: replace(file, complete=True) for file in added}
    paths = {file.path for file in added}
    replaced = [file for file in before if file.path in paths and file.digest not in new]
    dropped = [*removed, *(file for file in replaced if is_own(database, file))]
    after = list(({file.digest: file for file in before if file not in dropped} | new).values())
    if not unfinished(database) and _complete(after) == _complete(before):
        for file in dropped:
            forget(database, file)
        return

    if not any(database.quads_for_pattern(None, terms.COARSE_TYPE, None, ox.DefaultGraph())):
        database.extend(class_quads(None))
    if DUMPS in unfinished(database):
        derive(database, store.scratch_folder(), lambda stage: progress(stage, 0, None))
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


def _complete(files: list[LoadedFile]) -> set[LoadedFile]:
    return {file for file in files if file.complete}


def _fingerprint(files: list[LoadedFile]) -> str | None:
    content = sorted(repr(replace(file, path="")) for file in files)
    return sha256("".join(content).encode()).hexdigest()[:12] if files else None
