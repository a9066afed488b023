"""The RDF files within folders, archives and compressed files. Packing is known by its first bytes."""

import tarfile
import zipfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path, PurePath
from typing import Any

from sanaphor.compression import CODEC_EXTENSIONS, DAMAGE, decompressing
from sanaphor.ingest.load.name_lists import EXTENSIONS as LIST_EXTENSIONS
from sanaphor.store.folder import is_store

Member = tuple[str, BufferedReader]
"""A name to show in messages, and the plain content."""

_RDF_EXTENSIONS = ".ttl .nt .ntx .n3 .nq .tql .tsv .rdf .rdfs .owl .xml .skos".split()
_EXTENSIONS = (*_RDF_EXTENSIONS, *CODEC_EXTENSIONS, ".zip", ".7z", ".tar", ".tgz")
_BUFFER = 1 << 16
# An archive can hold itself.
_DEEPEST = 5
_LONGEST_TAR_HEADER = 1 << 20
_TAR_MARK = slice(257, 262)


def rdf_files(paths: Iterable[Path]) -> list[Path]:
    """Return each file that is named, and from each folder its RDF, its archives and its lists of names."""
    files = []
    for path in paths:
        found = list(_files_in(path)) if path.is_dir() else [path]
        if not found:
            raise ValueError(f"{path} holds no RDF; name files that end in one of {' '.join(_EXTENSIONS)}")
        if not found[0].is_file():
            raise FileNotFoundError(f"{path} is no file or folder; check the path")
        files += found
    return list(dict.fromkeys(files))


def members(name: str, stream: BufferedReader, depth: int = 0) -> Generator[Member]:
    """Yield the plain files in a stream. Each must be read before the next is asked for."""
    if depth > _DEEPEST:
        raise ValueError(f"{name} is packed more than {_DEEPEST} times over; unpack it first")
    plain: Any = decompressing(stream)
    if plain:
        yield from members(name, BufferedReader(plain, _BUFFER), depth + 1)
    elif archive := _archive_reader(stream.peek(_BUFFER)):
        for inner, content in archive(stream):
            if _is_rdf(PurePath(inner)):
                yield from members(f"{name}/{inner}", BufferedReader(content, _BUFFER), depth + 1)
    else:
        yield name, stream


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    """Turn the errors of codecs and archives into a ValueError that names the file."""
    try:
        yield
    except (*DAMAGE, zipfile.BadZipFile, tarfile.TarError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise ValueError(f"{path} is damaged or cut short ({error}); download or copy it again") from None


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        is_list = path.suffix.lower() in LIST_EXTENSIONS and not path.name.startswith((".", "~$"))
        if path.is_file() and (is_list or _is_rdf(PurePath(path.name))):
            yield path
        elif path.is_dir() and not (path.is_symlink() or path.name.startswith(".") or is_store(path)):
            yield from _files_in(path)


def _is_rdf(path: PurePath) -> bool:
    return path.suffix.lower() in _EXTENSIONS and not path.name.startswith(".")


def _archive_reader(head: bytes) -> Callable[[BufferedReader], Iterator[tuple[str, Any]]] | None:
    if head.startswith(b"7z\xbc\xaf\x27\x1c"):
        from sanaphor.ingest.load.syntax.seven_zip import seven_zip_members

        return seven_zip_members
    if head.startswith(b"PK\x03\x04"):
        return _zip_members
    return _tar_members if head[_TAR_MARK] == b"ustar" and b"\0" in head[:100] else None


def _zip_members(stream: BufferedReader) -> Iterator[tuple[str, Any]]:
    try:
        with zipfile.ZipFile(stream) as archive:
            yield from ((entry.filename, archive.open(entry)) for entry in archive.infolist())
    except (RuntimeError, ValueError, OSError) as error:  # a password, an unknown method, a wild offset
        raise zipfile.BadZipFile(error) from None


class _TarEntry(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """Refuse a huge header or name, which tarfile would read into memory."""
        if not self.isfile() and self.size > _LONGEST_TAR_HEADER:
            raise tarfile.ReadError(f"a header has {self.size:,} bytes")
        return super()._proc_member(archive)  # type: ignore[misc]


def _tar_members(stream: BufferedReader) -> Iterator[tuple[str, Any]]:
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_TarEntry) as archive:
        yield from ((entry.name, archive.extractfile(entry)) for entry in archive if entry.isfile())
