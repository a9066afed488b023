from __future__ import annotations

import shlex
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from typer import Option

from sanaphor.cli import options
from sanaphor.cli.output import Destination, counted, note, print_view
from sanaphor.cli.shards import shard_folder, shard_summary

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.batch.worklist import Worklist
    from sanaphor.document import Document
    from sanaphor.files.reading import Inputs, Piece

_Item = TypeVar("_Item")

# A run records the versions that these settings lead to, so their paths may change between runs.
_KNOWN_BY_VERSION = ("rules", "add_rules", "model", "frontend", "endpoint")


@options.with_groups()
def annotate(
    inputs: options.Inputs,
    *,
    store: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep the documents in this store, which is created if need be."),
    ] = None,
    writing: options.Writing,
    words: Annotated[
        bool, Option("--words", help="In NIF and JSON, also write each word with its syntax.")
    ] = False,
    reading: options.Reading,
    kb: options.Kb = None,
    no_starter: options.NoStarter = False,
    replace: options.Replace = False,
    settings: options.Settings,
    title: options.Title = None,
    titles_from: Annotated[
        Literal["id"] | None, Option(help="Each document's id, or its file's name, is a Wikipedia title.")
    ] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Annotate in N processes, of one core each.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Annotate on the workers of this Dask scheduler.")
    ] = None,
    shard_size: Annotated[
        int, Option(metavar="N", min=1, help="Pages in a shard. For other input than dumps: --to shards.")
    ] = 100,
) -> None:
    """Find who is who in texts: clusters, links and types.

    With no -o and no --store, a terminal gets a coloured view and a pipe gets Turtle. A Wikipedia dump goes
    to a folder of shards, and a run that was stopped resumes there. Files that the store holds already are
    skipped. A bad file in a folder is named and left out, and the exit status is then 3.
    """
    from dataclasses import asdict

    from sanaphor.batch.job import documents_among, outcomes
    from sanaphor.batch.worklist import Stamps, Worklist
    from sanaphor.cli.inputs import exit_if_partly_done, filled
    from sanaphor.cli.workers import open_workers
    from sanaphor.files.reading import Inputs

    if jobs and scheduler:
        raise ValueError("give --jobs or --scheduler, not both: a cluster has its own workers")
    output, to = writing.output, writing.to
    read_with: dict[str, Any] = vars(reading) | {"title": title, "titles_from_id": bool(titles_from)}
    documents = Inputs(inputs, **read_with, strict=False, expects_english=True)
    folder = shard_folder(documents, output, to, store)
    is_written = not folder and bool(output or to or not (store or sys.stdout.isatty()))
    destination = Destination(writing, documents.files) if is_written else None
    documents.drain_pipes()
    with ExitStack() as stack:
        workers = open_workers(store, kb, not no_starter, vars(settings), jobs, scheduler)
        nlp, executor, work = stack.enter_context(workers)
        work = partial(_with_words, work) if words else work
        others = {name: value for name, value in vars(settings).items() if name not in _KNOWN_BY_VERSION}
        others["words"] = words
        pieces: Iterable[Piece]
        if documents.has_dump:
            pieces, worklist = stack.enter_context(_pieces(documents, bool(folder or output or store))), None
        else:
            stamps = Stamps(nlp.store, (nlp.versions, settings.endpoint, others)) if store else None
            # A linker of the user's has no version, so its results may have changed.
            skip = not destination and ":" not in (settings.linker or "")
            check = partial(_check, nlp if store and not replace else None)
            worklist = Worklist(documents, check, stamps, skip=skip)
            pieces = stack.enter_context(filled(worklist, documents))
        if folder:
            from sanaphor.batch.shards import write_shards

            run = {
                "inputs": [(file.name, file.stat().st_size) for file in documents.files],
                "versions": asdict(nlp.versions),
                "options": read_with | others,
            }
            pieces = _tracked(pieces, worklist)
            tally = write_shards(
                folder, pieces, executor, work, settings=run, size=shard_size, nif=writing.nif
            )
            summary = shard_summary(tally, folder)
        else:
            tally = Counter()
            results = documents_among(outcomes(executor, work, pieces), tally)
            if store:
                _send_and_store(_stored(nlp, results, replace, worklist), destination, worklist)
            elif destination:
                destination.send(results, "Annotating", worklist.sizes if worklist else None)
            else:
                _show(results)
            summary = _store_summary(worklist, store) if store else ""
    if summary:
        note(summary)
    if store and sys.stderr.isatty():
        note(f"To see who is in them, run: sanaphor entities list --store {shlex.quote(str(store))}")
    exit_if_partly_done(documents, failed_pages=tally["failed"])


def _check(keeper: Sanaphor | None, document: Document) -> None:
    """Raise the ValueError that annotating the document, or storing it in `keeper`, would raise later."""
    from sanaphor.pipeline import check_text

    check_text(document)
    if keeper:
        keeper.store.check_replaceable(document, keeper.versions)


def _tracked(items: Iterable[_Item], worklist: Worklist | None) -> Iterable[_Item]:
    from sanaphor.views.progress import tracked

    return tracked(items, "Annotating", worklist.sizes) if worklist else items


def _send_and_store(
    results: Iterator[Document], destination: Destination | None, worklist: Worklist | None
) -> None:
    try:
        if destination:
            destination.send(results, "Annotating", worklist.sizes if worklist else None)
        else:
            deque(_tracked(results, worklist), maxlen=0)
    except BrokenPipeError as error:
        raise OSError("the pipe closed, so nothing is stored; write with -o FILE") from error


def _store_summary(worklist: Worklist | None, store: Path) -> str:
    if not worklist:
        return f"Stored the articles in {store}."
    skipped = f" Skipped {worklist.unchanged:,} that it held already." * bool(worklist.unchanged)
    return f"Stored {counted(len(worklist.sizes), 'document')} in {store}.{skipped}"


@contextmanager
def _pieces(documents: Inputs, with_bar: bool) -> Iterator[Iterator[Piece]]:
    from sanaphor.views.progress import progress

    if with_bar:
        with progress("Annotating", sum(file.stat().st_size for file in documents.files) or None) as reach:
            yield documents.pieces(reach)
    else:
        yield documents.pieces()


def _with_words(annotate: Callable[[Document], Document], document: Document) -> Document:
    from sanaphor.formats.registry import with_words

    return with_words(annotate(document))


def _stored(
    nlp: Sanaphor, results: Iterable[Document], replace: bool, worklist: Worklist | None
) -> Iterator[Document]:
    for result in results:
        nlp.add(result, replace=replace)
        if worklist:
            worklist.mark_stored(result)
        yield result


def _show(results: Iterator[Document]) -> None:
    from sanaphor.views.progress import progress
    from sanaphor.views.terminal import document_view

    while True:
        with progress("Annotating"):
            document = next(results, None)
        if document is None:
            return
        print_view(document_view(document))
