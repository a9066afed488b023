"""The starter KB, unpacked once into the user's cache."""

import lzma
import re
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import pyoxigraph as ox

from sanaphor.cores import usable_cores
from sanaphor.resources import TRIPLESTORE, cache_folder
from sanaphor.store.disk.copying import cached_kb
from sanaphor.store.store import Store
from sanaphor.store.version import fingerprint, set_kb_version
from sanaphor.views.progress import progress

STARTER = TRIPLESTORE / "starter.ttl.xz"
_STAGE = "Unpacking the starter KB (first run only)"
_PART_BYTES = 7_500_000
_MOST_THREADS = 4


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
    state = archive.stat()
    version = _version(archive, state.st_size, state.st_mtime_ns)
    folder = cached_kb(version)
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


@lru_cache(maxsize=1)
def _version(archive: Path, *_state: int) -> str:
    """Name an archive by its content. It is read again only if its size or its time of change differs."""
    return f"starter-{fingerprint([archive])}"


def _unpack(archive: Path, folder: Path, version: str) -> None:
    partial = folder.with_name("unpacking")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        with Store(ox.Store(partial)) as store, progress(_STAGE, 1) as reach:
            _load(store.database, archive, reach)
            set_kb_version(store.database, version)
            store.database.flush()
            # Bulk loading leaves overlapping files, and each look-up would search them all.
            store.database.optimize()
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _load(database: ox.Store, archive: Path, reach: Callable[[float], None]) -> None:
    """Load an archive in parts, since small bulk loads take less memory and can run side by side."""
    threads = ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS))
    try:
        # The archive is our own, so its IRIs need no checking.
        loads = [
            threads.submit(database.bulk_load, part, ox.RdfFormat.TURTLE, lenient=True)
            for part in _parts(archive)
        ]
        for done, load in enumerate(loads, 1):
            load.result()
            reach(done / (len(loads) + 1))
    finally:
        threads.shutdown(cancel_futures=True)


def _parts(archive: Path) -> Iterator[bytes]:
    """Cut an archive between statements, and put its prefixes before each part."""
    prefixes = b""
    with lzma.open(archive) as turtle:
        while part := turtle.read(_PART_BYTES):
            while not part.endswith(b" .\n") and (line := turtle.readline()):
                part += line
            prefixes = prefixes or b"".join(re.findall(rb"(?m)^@prefix .*\n", part))
            yield prefixes + part
