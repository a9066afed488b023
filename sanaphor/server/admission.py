"""Limits how many requests may run or wait at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException


class Admission:
    """Counts the requests that run or wait. Only the event loop uses it, so it needs no lock."""

    def __init__(self, places: int) -> None:
        self._free = places

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._free:
            message = "the queue is full; try again shortly, or start the server with a longer --queue"
            raise HTTPException(503, message, {"Retry-After": "1"})
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
