"""An annotator that travels to other processes, and opens there on its first document."""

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
    """No fault of a document's: it ends the run."""


_opened: dict[str, Annotator] = {}
_opening = Lock()


def versions_of(annotator: Annotator) -> Versions | None:
    return annotator.annotate(Document("")).versions


@dataclass(frozen=True, slots=True)
class Worker:
    open: Callable[[], Annotator]
    versions: Versions | None
    """Those of the process that runs the job."""
    run: str = field(default_factory=secrets.token_hex)

    def annotate(self, document: Document) -> Document:
        """Raises UnfitWorker where the KB, the model or the rules are missing or differ."""
        with _opening:
            if self.run not in _opened:
                _opened[self.run] = self._checked()
        # The facts are working data, and most of what would have to travel back.
        return replace(_opened[self.run].annotate(document), facts=Facts())

    def close(self) -> None:
        """Release this process's hold on the KB."""
        with _opening:
            if annotator := _opened.pop(self.run, None):
                annotator.close()

    def _checked(self) -> Annotator:
        use_one_core()
        advice = "give every worker this release of Sanaphor, and the same KB and model at the same paths"
        try:
            annotator = self.open()
            versions = versions_of(annotator)
        except (OSError, ValueError) as error:
            raise UnfitWorker(f"a worker cannot start ({error}); {advice}") from None
        if versions != self.versions:
            annotator.close()
            raise UnfitWorker(f"a worker has {versions}, and this run has {self.versions}; {advice}")
        return annotator
