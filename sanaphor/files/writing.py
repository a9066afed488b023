"""Writes documents to files. Each file appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import IO, Any

from sanaphor.compression import compression_suffix, through_codec, uncompressed_name
from sanaphor.document import Document
from sanaphor.files.sources import companion_path
from sanaphor.formats.registry import as_bytes, format_of, output_format_of, writer_for
from sanaphor.rdf.writer import NifVersion

PARTIAL_FILES = ".sanaphor-*.partial"


def write(
    documents: Document | Iterable[Document],
    path: str | PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    nif: NifVersion = "2.1",
    words: bool = False,
) -> None:
    """Write one document or many, in the format named or else by the file's extension.

    `path` may be an open stream of text or bytes. It stays open, and by default gets Turtle.
    For brat, `path` is a folder or one document's .ann file. With `words`, NIF and JSON hold all tokens.
    On any error the file stays as it was. Raises ValueError if the format cannot hold the documents.

    >>> sanaphor.write(nlp.annotate("Ada King sang. She left."), "ada.txt", format="resolved")
    >>> [document.text for document in sanaphor.read("ada.txt")]
    ['Ada King sang. Ada King left.']
    """
    documents = [documents] if isinstance(documents, Document) else documents
    if not isinstance(path, str | PathLike):
        _send(writer_for(None, format or _format_in_name(path), nif=nif, words=words)(documents), path)
        return
    path = Path(path)
    entry = output_format_of(path, format)
    check_output(path, format=format)
    if not (entry and entry.write_files):
        _save(writer_for(path, format, nif=nif, words=words)(documents), path)
        return
    if _is_folder(path, format):
        files = {path / file.name: file for file in entry.write_files(documents, None)}
    else:
        parts = entry.write_files(documents, uncompressed_name(path))
        files = {path.with_name(file.name + compression_suffix(path)): file for file in parts}
    # Nothing is written until every file is known to have its place.
    kept = {place for place, file in files.items() if not file.may_replace and _holds(place, file.content)}
    for place, file in files.items():
        if place not in kept:
            place.parent.mkdir(exist_ok=True)
            _save([file.content], place)


def _format_in_name(stream: object) -> str | None:
    """Return the format of an open file's extension, if it has one."""
    name = getattr(stream, "name", None)
    entry = output_format_of(Path(name)) if isinstance(name, str) and name else None
    return entry.name if entry else None


def _send(chunks: Iterable[str | bytes], stream: IO[Any]) -> None:
    # Temporary files and sockets' files are of no class of `io`, but only text streams have an encoding.
    if not hasattr(stream, "encoding"):
        stream.writelines(as_bytes(chunks))
    elif (raw := getattr(stream, "buffer", None)) is not None:
        # Past the text layer, which would change the line ends, and might not be UTF-8.
        stream.flush()
        raw.writelines(as_bytes(chunks))
    else:
        stream.writelines(chunk if isinstance(chunk, str) else chunk.decode() for chunk in chunks)


def check_output(path: Path, inputs: Iterable[Path] = (), format: str | None = None) -> None:
    """Raise an error unless the output can be written to `path` without destroying one of the inputs."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"{path}: there is no folder {path.parent}; create it first")
    if (entry := output_format_of(path, format)) and _is_folder(path, format):
        if path.exists() and not path.is_dir():
            raise NotADirectoryError(f"{path} is a file; for {entry.name} name a folder")
        overwritten = list(path.glob(f"*.{entry.extensions[0]}*"))
    elif path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; name a file, such as {path / 'out.ttl'}")
    else:
        overwritten = [path]
    if identities := _identities(overwritten):
        sources = list(inputs)
        companions = [
            companion_path(s, name) for s in sources if (f := format_of(s)) for name in f.companions
        ]
        if identities & _identities(sources + companions):
            raise ValueError(f"{path} is also an input, and would be overwritten; write to another place")


def _identities(paths: Iterable[Path]) -> set[tuple[int, int]]:
    """Return each file's device and inode, which are the same whatever links lead to it."""
    return {(status.st_dev, status.st_ino) for status in map(Path.stat, filter(Path.is_file, paths))}


def _is_folder(path: Path, format: str | None) -> bool:
    """Whether the format has several files, and `path` does not name one of them by its extension."""
    entry = output_format_of(path, format)
    return bool(entry and entry.write_files and output_format_of(path) is not entry)


def _holds(path: Path, content: str | bytes) -> bool:
    """Whether the file exists with this content. Raises ValueError if it has another."""
    if not path.exists():
        return False
    with path.open("rb") as file, through_codec(file, path, "rb") as stream:
        if stream.read() != b"".join(as_bytes([content])):
            raise ValueError(f"{path} holds another text, and would be overwritten; write to another place")
    return True


def _save(chunks: Iterable[str | bytes], path: Path) -> None:
    with replacing(path) as file, through_codec(file, path, "wb") as stream:
        stream.writelines(as_bytes(chunks))


@contextmanager
def replacing(path: Path) -> Iterator[BufferedIOBase]:
    """Open a temporary file, and rename it to `path` only if the block raises no error."""
    if path.exists() and not path.is_file():
        # A device or a pipe is written to, never replaced.
        with path.open("wb") as file:
            yield file
        return
    # Path.resolve raises RuntimeError for a loop of links.
    target = Path(os.path.realpath(path))
    partial = target.with_name(PARTIAL_FILES.replace("*", secrets.token_hex(6)))
    try:
        file = partial.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            # This comes first, so that nobody can read the new content who may not read the old.
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            # Without this, a power cut could leave the new name on an empty file.
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
