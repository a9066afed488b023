"""Remembers how to take back each change of a command, so that an error can restore the store."""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from sanaphor.store.changes.change import Change

_BYTES_IN_MEMORY = 1 << 23


class UndoLog:
    """The opposites of the changes. They go to a temporary file, since a run may replace a whole corpus."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._places: list[int] = []

    def remember(self, opposite: Change) -> None:
        place = self._file.tell()
        pickle.dump(opposite, self._file)
        self._places.append(place)

    def __iter__(self) -> Iterator[Change]:
        """Yield the opposites, the latest first."""
        for place in reversed(self._places):
            self._file.seek(place)
            yield pickle.load(self._file)

    def close(self) -> None:
        self._file.close()
