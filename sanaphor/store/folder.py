"""A store's folder: its files, its format version and its lock."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sanaphor.store.lock import lock

FORMAT = 2
"""Format 2 adds identities and corrections to format 1, which it reads as it is."""
_MARKER = "sanaphor.json"
_PARTIAL_MARKER = "sanaphor.json.partial"
_LOCK = "sanaphor.lock"
_DATABASE = "oxigraph"
_SCRATCH = "loading"
_SPARE = "compressing"
_SUCCESSOR = "oxigraph.new"
_ERASING_IS_DUE = "erasing-is-due"
_INDEX = "identities.sqlite"
# Oxigraph leaves the first behind when a bulk load is killed, and a list of its settings at each opening.
_LEFTOVERS = ("bulk-*.sst", "LOG*")


def is_store(path: Path) -> bool:
    """Whether the folder is a store, even one whose creation was interrupted."""
    return (path / _MARKER).is_file() or (path / _LOCK).is_file()


class Folder:
    """A store's folder, locked: readers share the lock, and a writer has it alone.

    The marker is written last and removed first, so a folder that lacks it holds nothing of value.
    """

    def __init__(self, path: Path, *, write: bool, create: bool) -> None:
        self.path = path
        # RocksDB would follow a relative path to wherever the process moves.
        self.database = path.absolute() / _DATABASE
        self.scratch = path.absolute() / _SCRATCH
        self.index = path.absolute() / _INDEX
        self._spare = path.absolute() / _SPARE
        self._successor = path.absolute() / _SUCCESSOR
        self.erasing_is_due = path.absolute() / _ERASING_IS_DUE
        """This file exists while the database still holds the words of removed documents."""
        self._check(create)
        self._made_here = not path.exists()
        path.mkdir(exist_ok=True)
        self._lock = lock(path / _LOCK, write=write)
        self._finish_replacing()
        self._old_tables = set(self.database.glob("*.sst"))

    @property
    def is_complete(self) -> bool:
        return (self.path / _MARKER).is_file()

    def new_bytes(self) -> int:
        """Return the size of the tables that were written since the folder was opened, or made complete."""
        return sum(file.stat().st_size for file in set(self.database.glob("*.sst")) - self._old_tables)

    @contextmanager
    def spare_place(self) -> Iterator[Path]:
        """Yield a free path for a copy of the database. Only a writer may call this."""
        shutil.rmtree(self._spare, ignore_errors=True)
        try:
            yield self._spare
        finally:
            shutil.rmtree(self._spare, ignore_errors=True)

    def adopt(self, copy: Path) -> None:
        """Make the closed database what a copy of it has become, in one step.

        RocksDB uses only the files that CURRENT leads to, and its next writer deletes the others.
        """
        for file in (*copy.glob("*.sst"), *copy.glob("MANIFEST-*")):
            if not (self.database / file.name).exists():
                file.rename(self.database / file.name)
        (copy / "CURRENT").replace(self.database / "CURRENT")

    def replace_database(self, other: Path) -> None:
        """Put an unrelated database in the place of the closed one. The next opening finishes this."""
        shutil.rmtree(self._successor, ignore_errors=True)
        other.rename(self._successor)
        self.database.rename(other)
        self._finish_replacing()
        self._old_tables = set()

    def _finish_replacing(self) -> None:
        if not self.database.exists():
            with suppress(FileNotFoundError):
                self._successor.rename(self.database)

    @property
    def format(self) -> object:
        try:
            return json.loads((self.path / _MARKER).read_bytes())["format"]
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"{self.path / _MARKER} is damaged; restore the store from a backup") from None

    def remove_index(self) -> None:
        for file in self.path.glob(f"{_INDEX}*"):
            file.unlink()

    def mark_complete(self) -> None:
        partial = self.path / _PARTIAL_MARKER
        partial.write_text(json.dumps({"format": FORMAT}) + "\n", encoding="utf-8")
        _sync_to_disk(partial)
        partial.replace(self.path / _MARKER)
        self._old_tables = set(self.database.glob("*.sst"))

    def tidy(self) -> None:
        """Delete Oxigraph's leftover files. Only a writer that has closed the database may call this."""
        for pattern in _LEFTOVERS:
            for file in self.database.glob(pattern):
                file.unlink()
        shutil.rmtree(self._spare, ignore_errors=True)
        with suppress(OSError):
            self.scratch.rmdir()

    def clear(self) -> None:
        (self.path / _MARKER).unlink(missing_ok=True)
        (self.path / _PARTIAL_MARKER).unlink(missing_ok=True)
        self.erasing_is_due.unlink(missing_ok=True)
        self.remove_index()
        shutil.rmtree(self.database, ignore_errors=True)
        shutil.rmtree(self.scratch, ignore_errors=True)
        shutil.rmtree(self._spare, ignore_errors=True)

    def close(self) -> None:
        self._lock.close()

    def discard(self) -> None:
        """Close the folder, and leave no trace of the store."""
        self.clear()
        self.close()
        (self.path / _LOCK).unlink(missing_ok=True)
        if self._made_here and not any(self.path.iterdir()):
            self.path.rmdir()

    def _check(self, create: bool) -> None:
        path = self.path
        if self.is_complete:
            self._check_format()
        elif path.exists() and not (path.is_dir() and (not any(path.iterdir()) or is_store(path))):
            raise ValueError(f"{path} is not a Sanaphor store; name a store, or a new folder to start one")
        elif not create:
            raise FileNotFoundError(
                f"there is no store at {path}; start one with: sanaphor annotate FILE --store {path}"
            )
        elif not path.parent.is_dir():
            raise FileNotFoundError(f"{path}: there is no folder {path.parent}; create it first")

    def _check_format(self) -> None:
        if (version := self.format) not in range(1, FORMAT + 1):
            raise ValueError(
                f"the store {self.path} has format {version}, and this Sanaphor reads format {FORMAT}; "
                "upgrade Sanaphor"
            )
        if not (self._successor.is_dir() or self.database.is_dir()):
            raise ValueError(f"{self.database} is missing; restore the store from a backup")


def copy_database(database: Path, place: Path) -> None:
    """Copy a database to a new folder. Its tables never change, so they are shared where links work."""
    place.mkdir()
    for file in database.iterdir():
        copy = place / file.name
        if file.suffix == ".sst":
            with suppress(OSError):
                copy.hardlink_to(file)
        if not copy.exists():
            # This leaves out the permissions, since the original may be read-only.
            _sync_to_disk(shutil.copyfile(file, copy))


def _sync_to_disk(path: Path) -> None:
    """Without this, a power cut could leave the marker on the disk and lose the database."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
