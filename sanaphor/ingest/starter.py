"""The starter KB, unpacked once into the user's cache."""

import lzma
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import pyoxigraph as ox

from sanaphor.resources import TRIPLESTORE, cache_folder
from sanaphor.store.folder import FORMAT
from sanaphor.store.store import Store
from sanaphor.store.version import fingerprint, set_kb_version
from sanaphor.views.progress import progress

STARTER = TRIPLESTORE / "starter.ttl.xz"
_STAGE = "Unpacking the starter KB (first run only)"


def open_starter() -> ox.Store:
    """Open the starter KB for reading. Nothing writes to it once it is unpacked, so it needs no lock."""
    folder = unpacked_starter()
    try:
        return ox.Store.read_only(str(folder))
    except (OSError, RuntimeError) as error:
        raise OSError(f"the cached starter KB is damaged ({error}); delete {folder} and run again") from error


def unpacked_starter(archive: Path = STARTER) -> Path:
    """Return the folder of the archive's database, after unpacking it if this is its first use.

    The folder gets its name only when it is whole. Of two first runs at once, one waits for the other.
    """
    cache = cache_folder()
    version = f"starter-{fingerprint([archive])}"
    folder = cache / f"{version}-format{FORMAT}"
    if folder.is_dir():
        return folder

    from filelock import FileLock

    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "unpacking.lock"):
            if not folder.is_dir():
                _unpack(archive, folder, version)
    except OSError as error:
        raise OSError(
            f"the starter KB cannot be unpacked into {cache} ({error}); set SANAPHOR_CACHE to another folder"
        ) from error
    return folder


def _unpack(archive: Path, folder: Path, version: str) -> None:
    partial = folder.with_name("unpacking")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        with Store(ox.Store(partial)) as store, progress(_STAGE, archive.stat().st_size) as reach:
            with archive.open("rb") as packed, _Unpacking(packed, reach) as turtle:
                # The archive is our own, so its IRIs need no checking.
                store.database.bulk_load(turtle, ox.RdfFormat.TURTLE, lenient=True)
            set_kb_version(store.database, version)
            store.database.flush()
            # Bulk loading leaves overlapping files, and each look-up would search them all.
            store.database.optimize()
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


class _Unpacking(lzma.LZMAFile):
    """Tells how far into the archive the reading has come."""

    def __init__(self, packed: BinaryIO, reach: Callable[[float], None]) -> None:
        super().__init__(packed)
        self._packed, self._reach = packed, reach

    def read(self, size: int | None = -1) -> bytes:
        self._reach(self._packed.tell())
        return super().read(-1 if size is None else size)
