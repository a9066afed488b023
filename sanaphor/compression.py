"""Compressed files, known by their last extension or by their first bytes."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase, BufferedReader, BytesIO
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

Mode = Literal["rb", "wb"]


class _Codec(NamedTuple):
    first_bytes: bytes
    open: Callable[[Any, Mode], BufferedIOBase]


_CODECS = {
    # With no name and no time in the header, the same content gives the same bytes.
    ".gz": _Codec(b"\x1f\x8b", lambda stream, mode: gzip.GzipFile("", mode, 6, stream, mtime=0)),
    ".bz2": _Codec(b"BZh", bz2.BZ2File),
    ".xz": _Codec(b"\xfd7zXZ\x00", lzma.LZMAFile),
}
CODEC_EXTENSIONS = tuple(_CODECS)
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError)
"""What the codecs raise for a file that is cut short, or is not what its name says."""
_FREE_BYTES = 100_000_000
_MOST_GROWTH = 200
_BLOCK = 1 << 20


def uncompressed_name(path: PurePath) -> str:
    return path.stem if path.suffix.lower() in _CODECS else path.name


def compression_suffix(path: PurePath) -> str:
    """Return ".gz" for "a.txt.gz", and "" for a file that is not compressed."""
    return path.name.removeprefix(uncompressed_name(path))


def through_codec(
    stream: BufferedIOBase, path: PurePath, mode: Mode
) -> AbstractContextManager[BufferedIOBase]:
    """Wrap the open file in the codec that its name asks for, if any. The file stays open."""
    codec = _CODECS.get(path.suffix.lower())
    return codec.open(stream, mode) if codec else nullcontext(stream)


def decompressing(stream: BufferedReader) -> BufferedIOBase | None:
    """Return a reader of the plain content, or None if the stream's first bytes are those of no codec."""
    head = stream.peek()
    return next((c.open(stream, "rb") for c in _CODECS.values() if head.startswith(c.first_bytes)), None)


def unpacked(content: bytes, path: PurePath) -> bytes:
    """Decompress a file's content. Raises ValueError if it is damaged, or grows far too much."""
    if path.suffix.lower() not in _CODECS:
        return content
    packed, plain = BytesIO(content), BytesIO()
    try:
        with through_codec(packed, path, "rb") as stream:
            while plain.write(stream.read(_BLOCK)):
                if plain.tell() > _FREE_BYTES + _MOST_GROWTH * packed.tell():
                    raise ValueError(
                        f"it unpacks to more than {_MOST_GROWTH} times its size; unpack it yourself"
                    )
    except DAMAGE as error:
        raise ValueError(f"it cannot be decompressed ({error}); fetch it again, or rename it") from None
    return plain.getvalue()
