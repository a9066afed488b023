"""Documents into a file that appears whole or not at all."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from os import PathLike
from pathlib import Path

from sanaphor.document import Document
from sanaphor.formats.compression import through_codec
from sanaphor.formats.table import writer_for


def write(
    documents: Document | Iterable[Document], path: str | PathLike[str], *, format: str | None = None
) -> None:
    """Write one document or many, in the format named or else by the file's extension.

    On any error the file stays as it was. Raises ValueError if the format cannot hold the documents.
    """
    path = Path(path)
    chunks = writer_for(path, format)([documents] if isinstance(documents, Document) else documents)
    with _replacing(path) as file, through_codec(file, path, "wb") as stream:
        for chunk in chunks:
            stream.write(chunk.encode())


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Raise unless a file can be put at `path` without destroying one of the inputs."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; name a file, such as {path / 'out.ttl'}")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"{path}: there is no folder {path.parent}; create it first")
    if path.is_file() and any(path.samefile(source) for source in inputs):
        raise ValueError(f"{path} is also an input, and would be overwritten; write to another place")


@contextmanager
def _replacing(path: Path) -> Iterator[BufferedIOBase]:
    check_output(path)
    if path.exists() and not path.is_file():
        # A device or a pipe is written to, never replaced.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    partial = target.with_name(f".sanaphor-{secrets.token_hex(6)}.partial")
    try:
        file = partial.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            yield file
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
