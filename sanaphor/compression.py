"""Compressed files, known by their last extension."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase, BytesIO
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
_FREE_BYTES = 100_000_000
_MOST_GROWTH = 200
_BLOCK = 1 << 20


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


def unpacked(content: bytes, path: PurePath) -> bytes:
    """Raises ValueError for damage, and as soon as the content grows faster than any real file does."""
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
