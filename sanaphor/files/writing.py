"""Documents into a file that appears whole or not at all."""

import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from os import PathLike
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from sanaphor.compression import through_codec, with_extension
from sanaphor.document import Document
from sanaphor.formats.registry import BRAT, format_of, output_format_of, writer_for
from sanaphor.rdf.iris import short_name
from sanaphor.rdf.writer import NifVersion

PARTIAL_FILES = ".sanaphor-*.partial"
_LONGEST_STEM = 200
# A hidden file, the mark of a repeated name, and the first letter of what Windows takes for a device.
_UNSAFE_IN_STEM = re.compile(r"^\.|~|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).", re.IGNORECASE)


def write(
    documents: Document | Iterable[Document],
    path: str | PathLike[str],
    *,
    format: str | None = None,
    nif: NifVersion = "2.1",
    words: bool = False,
) -> None:
    """Write one document or many, in the format named or else by the file's extension.

    For brat, `path` is a folder or one document's .ann file. With `words`, NIF and JSON hold all tokens.
    On any error the file stays as it was. Raises ValueError if the format cannot hold the documents.
    """
    path = Path(path)
    documents = [documents] if isinstance(documents, Document) else documents
    writer = writer_for(path, format, nif=nif, words=words)
    check_output(path, format=format)
    if output_format_of(path, format) is not BRAT:
        _save(writer(documents), path)
        return
    # Nothing is written until every document is known to have its place.
    documents = list(documents)
    if _is_folder(path, format):
        files = [path / f"{stem}.ann" for stem in _stems(documents)]
        annotations = ["".join(writer([document])) for document in documents]
    else:
        files, annotations = [path], list(writer(documents))
    for file, document in zip(files, documents, strict=False):
        _check_text_file(with_extension(file, "txt"), document.text)
    for file, document, content in zip(files, documents, annotations, strict=False):
        file.parent.mkdir(exist_ok=True)
        if not (text_file := with_extension(file, "txt")).exists():
            _save([document.text], text_file)
        _save([content], file)


def check_output(path: Path, inputs: Iterable[Path] = (), format: str | None = None) -> None:
    """Raise unless the output can be put at `path` without destroying one of the inputs."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"{path}: there is no folder {path.parent}; create it first")
    if _is_folder(path, format):
        if path.exists() and not path.is_dir():
            raise NotADirectoryError(f"{path} is a file; for brat name a folder, or one document's .ann file")
        overwritten = list(path.glob("*.ann*"))
    elif path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; name a file, such as {path / 'out.ttl'}")
    else:
        overwritten = [path]
    if identities := _identities(overwritten):
        sources = list(inputs)
        texts = [with_extension(source, "txt") for source in sources if format_of(source) is BRAT]
        if identities & _identities(sources + texts):
            raise ValueError(f"{path} is also an input, and would be overwritten; write to another place")


def _identities(paths: Iterable[Path]) -> set[tuple[int, int]]:
    """What tells files apart, whatever links lead to them."""
    return {(status.st_dev, status.st_ino) for status in map(Path.stat, filter(Path.is_file, paths))}


def _is_folder(path: Path, format: str | None) -> bool:
    return output_format_of(path, format) is BRAT and output_format_of(path) is not BRAT


def _stems(documents: Iterable[Document]) -> Iterator[str]:
    """A file name for each document, from its id or else its own file's, that stays inside the folder."""
    uses: Counter[str] = Counter()
    for document in documents:
        name = document.id or PurePosixPath(short_name(document)).stem
        escaped = _UNSAFE_IN_STEM.sub(lambda mark: f"%{ord(mark[0]):02X}", quote(name, safe=" (),;"))
        stem = escaped[:_LONGEST_STEM]
        uses[key := stem.lower()] += 1
        yield stem if uses[key] == 1 else f"{stem}~{uses[key]}"


def _check_text_file(path: Path, text: str) -> None:
    if path.exists():
        with path.open("rb") as file, through_codec(file, path, "rb") as stream:
            if stream.read() != text.encode():
                raise ValueError(
                    f"{path} holds another text, and would be overwritten; write to another place"
                )


def _save(chunks: Iterable[str], path: Path) -> None:
    with replacing(path) as file, through_codec(file, path, "wb") as stream:
        for chunk in chunks:
            stream.write(chunk.encode())


@contextmanager
def replacing(path: Path) -> Iterator[BufferedIOBase]:
    """Open a file that takes its name only if the block ends well."""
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
            yield file
            # Or else a power cut could leave the new name on an empty file.
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
