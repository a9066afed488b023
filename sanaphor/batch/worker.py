"""An annotator that can be sent to another process. It opens the KB and the model there at its first use."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Protocol

from sanaphor.cores import use_one_core
from sanaphor.document import Document, Facts, Versions


class Annotator(Protocol):
    def annotate(self, document: Document) -> Document: ...

    def close(self) -> None: ...


class UnfitWorker(OSError):
    """A worker cannot annotate any document, so the whole run must end."""


_opened: dict[str, Annotator] = {}
_opening = Lock()


@dataclass(frozen=True, slots=True)
class Worker:
    open: Callable[[], Annotator]
    versions: Versions | None
    """The versions in the main process, which every worker must match."""
    run: str = field(default_factory=secrets.token_hex)

    def annotate(self, document: Document) -> Document:
        """Raises UnfitWorker where the KB, the model or the rules are missing or differ."""
        with _opening:
            if self.run not in _opened:
                _opened[self.run] = self._open_and_check()
        # The KB's facts are no longer needed, and would be most of the data sent back.
        return replace(_opened[self.run].annotate(document), facts=Facts())

    def close(self) -> None:
        """Close the KB in this process."""
        with _opening:
            if annotator := _opened.pop(self.run, None):
                annotator.close()

    def _open_and_check(self) -> Annotator:
        use_one_core()
        advice = "give every worker this release of Sanaphor, and the same KB and model at the same paths"
        try:
            annotator = self.open()
            # Annotating loads the model, so a damaged one is noticed here.
            versions = annotator.annotate(Document("")).versions
        except (OSError, ValueError) as error:
            raise UnfitWorker(f"a worker cannot start ({error}); {advice}") from None
        if versions != self.versions:
            annotator.close()
            raise UnfitWorker(f"a worker has {versions}, and this run has {self.versions}; {advice}")
        return annotator
