"""Compressed files, known by their last extension."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path, PurePath
from typing import Literal, cast

Mode = Literal["rb", "wb"]
_Codec = Callable[[BufferedIOBase, Mode], BufferedIOBase]

_CODECS: dict[str, _Codec] = {
    # With no name and no time in the header, the same content gives the same bytes.
    ".gz": lambda stream, mode: gzip.GzipFile("", mode, 6, stream, mtime=0),
    ".bz2": bz2.BZ2File,
    ".xz": cast(_Codec, lzma.LZMAFile),
}
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError)
"""What the codecs raise for a file that is cut short, or is not what its name says."""


def uncompressed_name(path: PurePath) -> str:
    return path.stem if path.suffix.lower() in _CODECS else path.name


def with_extension(path: Path, extension: str) -> Path:
    """The file beside this one, compressed alike: "a.txt.gz" for "a.ann.gz"."""
    name = uncompressed_name(path)
    return path.with_name(f"{PurePath(name).stem}.{extension}{path.name.removeprefix(name)}")


def through_codec(
    stream: BufferedIOBase, path: PurePath, mode: Mode
) -> AbstractContextManager[BufferedIOBase]:
    """Wrap the open file in the codec that its name asks for, if any. The file stays open."""
    codec = _CODECS.get(path.suffix.lower())
    return codec(stream, mode) if codec else nullcontext(stream)
