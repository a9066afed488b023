"""Gets the bytes of files and pipes, up to the limits on their size."""

import sys
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from sanaphor.compression import unpacked
from sanaphor.files.sources import STANDARD_STREAM
from sanaphor.formats.contract import LARGEST_FILE

# A file's size is known beforehand, and a pipe's only once that much is in memory.
_LARGEST_PIPE = 10**9
_BLOCK = 1 << 20


class Contents:
    """Reads files whole and unpacks them. What came from a pipe is kept, since it can be read only once."""

    def __init__(self) -> None:
        self._piped: dict[Path, bytes] = {}

    def packed(self, path: Path, limit: int = LARGEST_FILE) -> bytes:
        """Return the bytes as they are stored. Raises ValueError if there are more than `limit`."""
        if not is_pipe(path):
            _check_size(path.stat().st_size, limit)
            return path.read_bytes()
        if path not in self._piped:
            with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else path.open("rb") as pipe:
                self._piped[path] = _drained(pipe, min(limit, _LARGEST_PIPE))
        return self._piped[path]

    def plain(self, path: Path, limit: int = LARGEST_FILE) -> bytes:
        """Return the bytes, unpacked if the file's name says that it is compressed."""
        return unpacked(self.packed(path, limit), path)


def is_pipe(path: Path) -> bool:
    return path == STANDARD_STREAM or not path.is_file()


def _drained(pipe: BinaryIO, limit: int) -> bytes:
    content = BytesIO()
    while content.write(pipe.read(_BLOCK)):
        _check_size(content.tell(), limit)
    return content.getvalue()


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // 10**9} GB" if limit >= 10**9 else f"{limit // 10**6} MB"
        raise ValueError(f"it has more than {most}, which is the limit for such input; split it")
