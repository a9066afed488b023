"""A store's folder: its files, its format version and its lock."""

import json
import shutil
from pathlib import Path

FORMAT = 1
_MARKER = "sanaphor.json"
_LOCK = "sanaphor.lock"
_DATABASE = "oxigraph"
_SCRATCH = "loading"
_WAIT_SECONDS = 1.0


def is_store(path: Path) -> bool:
    """Whether the folder is a store, if only one whose creation was cut short."""
    return (path / _MARKER).is_file() or (path / _LOCK).is_file()


class Folder:
    """A hold on a store's folder: shared among readers, exclusive for a writer.

    The marker is written last and removed first, so a folder that lacks it holds nothing of value.
    The system releases the lock of a process that dies.
    """

    def __init__(self, path: Path, *, write: bool, create: bool) -> None:
        from filelock import ReadWriteLock, Timeout

        self.path = path
        # RocksDB would follow a relative path to wherever the process moves.
        self.database = path.absolute() / _DATABASE
        self.scratch = path.absolute() / _SCRATCH
        self._check(create)
        self._made_here = not path.exists()
        path.mkdir(exist_ok=True)
        try:
            self._lock = ReadWriteLock(path / _LOCK, _WAIT_SECONDS, is_singleton=False)
            self._lock.acquire_write() if write else self._lock.acquire_read()
        except Timeout:
            self._lock.close()
            raise BlockingIOError(
                f"the store {path} is locked: another process is {'using' if write else 'writing to'} it; "
                "try again when that has finished"
            ) from None

    @property
    def is_complete(self) -> bool:
        return (self.path / _MARKER).is_file()

    def mark_complete(self) -> None:
        partial = self.path / f"{_MARKER}.partial"
        partial.write_text(json.dumps({"format": FORMAT}) + "\n", encoding="utf-8")
        partial.replace(self.path / _MARKER)

    def clear(self) -> None:
        (self.path / _MARKER).unlink(missing_ok=True)
        shutil.rmtree(self.database, ignore_errors=True)
        shutil.rmtree(self.scratch, ignore_errors=True)

    def release(self) -> None:
        self._lock.close()

    def discard(self) -> None:
        """Release the folder, and leave no trace of the store."""
        self.clear()
        self.release()
        (self.path / _LOCK).unlink(missing_ok=True)
        if self._made_here and not any(self.path.iterdir()):
            self.path.rmdir()

    def _check(self, create: bool) -> None:
        path = self.path
        if self.is_complete:
            self._check_format()
        elif path.exists() and not (path.is_dir() and (is_store(path) or not any(path.iterdir()))):
            raise ValueError(f"{path} is not a Sanaphor store; name a store, or a new folder to start one")
        elif not create:
            raise FileNotFoundError(
                f"there is no store at {path}; start one with: sanaphor annotate FILE --store {path}"
            )
        elif not path.parent.is_dir():
            raise FileNotFoundError(f"{path}: there is no folder {path.parent}; create it first")

    def _check_format(self) -> None:
        try:
            version = json.loads((self.path / _MARKER).read_bytes())["format"]
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"{self.path / _MARKER} is damaged; restore the store from a backup") from None
        if version != FORMAT:
            raise ValueError(
                f"the store {self.path} has format {version}, and this Sanaphor reads format {FORMAT}; "
                "upgrade Sanaphor"
            )
        if not self.database.is_dir():
            raise ValueError(f"{self.database} is missing; restore the store from a backup")
