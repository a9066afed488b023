"""Load files into a store's KB, and take the user's own out again."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sanaphor.ingest.load.derived.finishing import DUMPS, finish, is_own
from sanaphor.ingest.load.derived.hermit import check_java
from sanaphor.ingest.load.journal import Journal
from sanaphor.ingest.load.name_lists import NameList, is_name_list
from sanaphor.ingest.load.one_file import FileLoad
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.load.scratch import naming_disk_faults
from sanaphor.ingest.load.syntax.unpacking import rdf_files
from sanaphor.ingest.progress import Progress, silent
from sanaphor.knowledge.kb.manifests import OWN, Manifest, manifest_named
from sanaphor.store.loaded import LoadedFile, forget, loaded_files, mark_unfinished, record, unfinished
from sanaphor.store.store import Store
from sanaphor.store.version import fingerprint


def load(
    store: Store,
    paths: Iterable[str | PathLike[str]],
    *,
    source: str | None = None,
    everything: bool = False,
    classify: bool = False,
    encoding: str = "utf-8",
    progress: Progress = silent,
    on_file: Callable[[Report], object] = silent,
) -> list[Report]:
    """Load dumps and the user's own files, or folders of them. Content that is loaded already is skipped.

    `source` names a manifest, in place of the one that the content suggests. `everything` keeps all of a
    dump. `classify` runs HermiT on the user's files, now and whenever they change. `encoding` is that of a
    CSV list of names.

    Raises ValueError for a file that is mostly bad or cut short, and OSError for one that cannot be read.
    The user's own files are then as they were; what was read of dumps stays. After a kill, call it again.
    """
    manifest = manifest_named(source) if source else None
    files = rdf_files(map(Path, paths))
    if classify:
        check_java()
    store.check_writable()
    reports: list[Report] = []
    own: list[LoadedFile] = []
    try:
        for path in files:
            file, report = _load_file(store, path, manifest, everything, encoding, progress)
            own += [replace(file, classify=classify)] if OWN in file.sources else []
            reports.append(report)
            on_file(report)
        finish(store, own, [], progress)
    except (ValueError, OSError):
        for file in loaded_files(store.database):
            if not file.complete and is_own(store.database, file):
                forget(store.database, file)
        if unfinished(store.database):
            finish(store, [], [], progress)
        raise
    return reports


def remove(store: Store, name: str | PathLike[str], *, progress: Progress = silent) -> LoadedFile:
    """Take out one of the user's own files, named by its path or the end of that. It need not exist any more.

    Raises LookupError if the store has no such file, and ValueError if it is a dump.
    """
    store.check_writable()
    files, ending = loaded_files(store.database), Path(name).parts
    found = [file for file in files if file.path == _path_of(Path(name))]
    found = found or [file for file in files if Path(file.path).parts[-len(ending) :] == ending]
    if len({file.path for file in found}) != 1:
        problem = "several files" if found else "no file"
        raise LookupError(f"the KB has {problem} called {name}; give a path that 'sanaphor kb info' shows")
    if not all(is_own(store.database, file) for file in found):
        raise ValueError(
            f"{found[0].path} is a dump, which cannot be taken out; start a new store without it"
        )
    finish(store, [], found, progress)
    return found[0]


def refresh(store: Store, *, progress: Progress = silent) -> None:
    """Derive again what the loaded files imply, after the learned layer beneath them has changed."""
    if files := loaded_files(store.database):
        mark_unfinished(store.database, OWN if all(file.sources == (OWN,) for file in files) else DUMPS)
        finish(store, [], [], progress)


def _load_file(
    store: Store, path: Path, source: Manifest | None, everything: bool, encoding: str, progress: Progress
) -> tuple[LoadedFile, Report]:
    database = store.database
    progress(f"Checking {path.name}", 0, None)
    file = LoadedFile(fingerprint([path]), _path_of(path), everything=everything)
    known = next((f for f in loaded_files(database) if f.digest == file.digest and f.complete), None)
    if known and (source is None or source.name in known.sources):
        if known.everything or not everything or known.sources == (OWN,):
            _clear_attempts(store, known)
            return replace(known, path=file.path), Report(str(path), list(known.sources), was_loaded=True)
    elif known:
        raise ValueError(f"{path} is loaded already, as {', '.join(known.sources)}; leave out --source")

    has_appended = False

    def before_appending() -> None:
        nonlocal has_appended
        has_appended = True
        store.keep()
        mark_unfinished(database, DUMPS)

    options = f"{source.name if source else 'any'}-{'all' if everything else 'cut'}"
    journal_path = store.scratch_folder() / f"{file.digest}-{options}.sqlite"
    # Blank nodes get new names in each reading, so a user's own file starts afresh.
    if database.contains_named_graph(file.graph):
        journal_path.unlink(missing_ok=True)
        database.remove_graph(file.graph)
    record(database, known or file)
    try:
        with naming_disk_faults(), closing(Journal(journal_path)) as journal:
            if is_name_list(path):
                report = _load_list(store, NameList(path, encoding, database), file, Report(str(path), [OWN]))
            else:
                report = FileLoad(database, path, file, journal, source, before_appending, progress).run()
    except ValueError:
        # With its journal, a dump that failed after hours is not read again up to the fault.
        if not has_appended:
            journal_path.unlink()
        if not (known or has_appended):
            forget(database, file)
        raise
    file = replace(file, sources=tuple(report.sources), triples=report.kept)
    # The user's own files take the place of their earlier versions only once all of them are read.
    record(database, replace(file, complete=OWN not in file.sources))
    _clear_attempts(store, file)
    return file, report


def _load_list(store: Store, names: NameList, file: LoadedFile, report: Report) -> Report:
    try:
        quads = list(names.quads(file.graph))
    except ValueError as error:
        raise ValueError(f"{report.path} has an id or a type that is no valid IRI ({error})") from None
    store.database.bulk_extend(quads)
    return replace(report, kept=len(quads), notes=names.notes())


def _clear_attempts(store: Store, file: LoadedFile) -> None:
    """Delete a file's journals, and unfinished loads from its path, as of a download that was cut short."""
    for attempt in loaded_files(store.database):
        is_superseded = attempt.digest != file.digest and attempt.path == file.path and not attempt.complete
        if is_superseded:
            forget(store.database, attempt)
        if is_superseded or attempt.digest == file.digest:
            for journal in store.scratch_folder().glob(f"{attempt.digest}-*"):
                journal.unlink()


def _path_of(path: Path) -> str:
    return str(path.resolve()).encode(errors="replace").decode()
