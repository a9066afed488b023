"""Makes a temporary copy of a store, which a server or a worker reads while others write to the store."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from sanaphor.store.folder import Folder
from sanaphor.store.store import Store


@contextmanager
def snapshot(path: Path, inside: Path | None = None) -> Iterator[Folder]:
    """Yield a copy of the store at `path`. The original is locked only while the copy is made.

    The copy lies in the folder `inside`. By default that is the store's own, unless it is read-only.
    """
    with ExitStack() as stack:
        with Store.open(path) as store:
            if not (inside or os.access(path, os.W_OK)):
                inside = Path(stack.enter_context(TemporaryDirectory()))
            copy = stack.enter_context(snapshot_of(store, inside or path))
            # A reader's backup leaves out the log, which holds the last writes of a process that was killed.
            for log in (path / copy.database.name).glob("*.log"):
                shutil.copyfile(log, copy.database / log.name)
            for file in path.glob(f"{copy.index.name}*"):
                shutil.copyfile(file, copy.path / file.name)
        yield copy


@contextmanager
def snapshot_of(store: Store, path: Path) -> Iterator[Folder]:
    """Yield a copy of the store that is open at `path`. It lies inside, and so shares the files on disk.

    It has no index of identities, which queries and annotating do not need.
    """
    _remove_abandoned(path)
    place = path.absolute() / f".snapshot-{secrets.token_hex(6)}"
    owner = _lock_of(place)
    owner.acquire()
    try:
        with closing(Folder(place, write=True, create=True)) as copy:
            store.database.backup(copy.database)
            copy.mark_complete()
        yield copy
    finally:
        _remove(place, owner)


def _lock_of(place: Path) -> FileLock:
    return FileLock(place.with_name(f"{place.name}.lock"), timeout=0)


def _remove_abandoned(path: Path) -> None:
    """Remove the snapshots of killed processes. They are the ones whose lock is free."""
    for place in filter(Path.is_dir, path.glob(".snapshot-*")):
        with suppress(Timeout):
            owner = _lock_of(place)
            owner.acquire()
            _remove(place, owner)


def _remove(place: Path, owner: FileLock) -> None:
    shutil.rmtree(place, ignore_errors=True)
    owner.release()
    Path(owner.lock_file).unlink(missing_ok=True)
