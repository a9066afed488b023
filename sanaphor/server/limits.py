"""The limits on the size, time and memory of one request."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    body_megabytes: float = 25
    """The largest body of a request, both as it is sent and decompressed."""
    queue: int = 200
    """How many requests may wait for a turn to annotate, and how many for a turn to query.

    Some of Spotlight's clients send a batch of 100 at once, and never retry.
    """
    query_seconds: float = 30
    query_megabytes: int = 2_000
    rows: int = 10_000
    answer_megabytes: float = 100

    @property
    def body_bytes(self) -> int:
        return int(self.body_megabytes * MEGABYTE)
