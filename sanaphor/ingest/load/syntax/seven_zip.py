"""Read a 7z archive's files as streams. py7zr can only write them, so a thread writes into a queue."""

from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader, RawIOBase
from queue import Empty, Queue
from threading import Thread
from typing import Any

import py7zr
from py7zr.io import NullIO, WriterFactory

_PIECE = 1 << 20


def seven_zip_members(stream: BufferedReader) -> Iterator[tuple[str, RawIOBase]]:
    """Yield each file's name and content. Raises OSError for an archive that cannot be read."""
    pipe = _Pipe()
    thread = Thread(target=pipe.fill, args=(stream,), daemon=True)
    thread.start()
    try:
        while (event := pipe.take()) is not None:
            if isinstance(event, str):
                yield event, _Member(pipe)
    finally:
        pipe.abandoned = True
        while thread.is_alive():
            with suppress(Empty):
                pipe.events.get(timeout=0.01)


class _Pipe(NullIO, WriterFactory):
    """A queue that py7zr fills with each file's name and bytes, and finally with None or an error."""

    def __init__(self) -> None:
        self.events: Queue[str | bytes | Exception | None] = Queue(maxsize=8)
        self.put_back: list[str | bytes | None] = []
        self.abandoned = False

    def fill(self, stream: BufferedReader) -> None:
        try:
            with py7zr.SevenZipFile(stream) as archive:
                archive.extractall(factory=self)
            self.events.put(None)
        except Exception as error:
            self.events.put(error)

    def create(self, filename: str) -> "_Pipe":
        self.events.put(filename)
        return self

    def write(self, data: bytes | bytearray) -> int:
        for start in range(0, len(data), _PIECE):
            if self.abandoned:
                raise InterruptedError
            self.events.put(bytes(data[start : start + _PIECE]))
        return len(data)

    def take(self) -> str | bytes | None:
        event = self.put_back.pop() if self.put_back else self.events.get()
        if isinstance(event, Exception):
            raise OSError(f"{type(event).__name__}: {event}")
        return event


class _Member(RawIOBase):
    def __init__(self, pipe: _Pipe) -> None:
        self._pipe = pipe

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        event = self._pipe.take()
        if not isinstance(event, bytes):
            self._pipe.put_back.append(event)
            return 0
        size = min(len(event), len(buffer))
        buffer[:size] = event[:size]
        if event[size:]:
            self._pipe.put_back.append(event[size:])
        return size
