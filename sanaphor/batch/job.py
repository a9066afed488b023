"""Annotates documents and a dump's pages on an executor. A page that fails does not stop the rest."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar, cast

from sanaphor.batch.executors import Executor, Lost
from sanaphor.document import Document
from sanaphor.files.reading import Piece
from sanaphor.rdf.iris import short_name

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Failure:
    title: str
    cause: str


def outcomes(
    executor: Executor, work: Callable[[Document], _Result], pieces: Iterable[Piece]
) -> Iterator[_Result | Failure | None]:
    """Yield one outcome for each piece: None for a page that is no article.

    Only a dump's page can be a `Failure`. Any other document's error is raised.
    """
    for outcome in executor.map(partial(_attempt, work), pieces):
        outcome = _failure_of_lost(cast(Piece, outcome.item)) if isinstance(outcome, Lost) else outcome
        if isinstance(outcome, Failure):
            _log.warning("the page %r is left out: %s", outcome.title, outcome.cause)
        yield outcome


def documents_among(results: Iterable[Document | Failure | None], tally: Counter[str]) -> Iterator[Document]:
    """Yield the documents, and count the failures in `tally["failed"]`."""
    for result in results:
        tally["failed"] += isinstance(result, Failure)
        if isinstance(result, Document):
            yield result


def _attempt(work: Callable[[Document], _Result], piece: Piece) -> _Result | Failure | None:
    if isinstance(piece, Document):
        return work(piece)
    try:
        document = piece.parse()
        return work(document) if document else None
    except OSError:
        # A disk, an endpoint or the worker is at fault, and would fail every later page too.
        raise
    except Exception as error:
        return Failure(piece.title, " ".join(f"{type(error).__name__}: {error}".split()))


def _failure_of_lost(piece: Piece) -> Failure:
    cause = "every worker that took it died, perhaps for lack of memory"
    if not isinstance(piece, Document):
        return Failure(piece.title, cause)
    raise OSError(f"{short_name(piece)}: {cause}; cut it into parts, or run fewer workers")
