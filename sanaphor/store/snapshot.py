"""A store as it stands now, so that the server reads while others go on writing."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sanaphor.store.folder import Folder
from sanaphor.store.store import Store


@contextmanager
def snapshot(path: Path) -> Iterator[Folder]:
    """Yield a store of its own. It lies inside the original, on the same disk, and so shares its files."""
    place = path.absolute() / f".snapshot-{secrets.token_hex(6)}"
    owner = _owner(place)
    try:
        with Store.open(path) as store:
            _remove_abandoned(path)
            owner.acquire()
            copy = Folder(place, write=True, create=True)
            store.database.backup(copy.database)
            # A reader's backup leaves out the log, which holds the last writes of a process that was killed.
            for log in (path / copy.database.name).glob("*.log"):
                shutil.copyfile(log, copy.database / log.name)
            copy.mark_complete()
            copy.release()
        yield copy
    finally:
        if owner.is_locked:
            _remove(place, owner)


def _owner(place: Path) -> FileLock:
    return FileLock(place.with_name(f"{place.name}.lock"), timeout=0)


def _remove_abandoned(path: Path) -> None:
    """A server that was killed leaves its snapshot behind, and the system releases its lock."""
    for place in filter(Path.is_dir, path.glob(".snapshot-*")):
        with suppress(Timeout):
            owner = _owner(place)
            owner.acquire()
            _remove(place, owner)


def _remove(place: Path, owner: FileLock) -> None:
    shutil.rmtree(place, ignore_errors=True)
    owner.release()
    Path(owner.lock_file).unlink(missing_ok=True)
