from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from sanaphor.cli import options
from sanaphor.cli.output import Destination, counted, note, print_view
from sanaphor.cli.shards import shard_folder, shard_summary

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.document import Document
    from sanaphor.files.reading import Inputs, Piece

# A run of shards records the versions that these settings lead to, so their paths may change between runs.
_KNOWN_BY_VERSION = ("rules", "add_rules", "model", "frontend", "endpoint")


@options.with_groups()
def annotate(
    inputs: options.Inputs,
    *,
    writing: options.Writing,
    words: Annotated[
        bool, Option("--words", help="In NIF and JSON, also write each word with its syntax.")
    ] = False,
    reading: options.Reading,
    store: Annotated[
        Path | None, Option(metavar="DIR", help="Use this store's KB, and keep the documents in it.")
    ] = None,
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
    to a folder of shards, and a run that was stopped resumes there.
    """
    from dataclasses import asdict

    from sanaphor.batch.job import outcomes
    from sanaphor.batch.worker import versions_of
    from sanaphor.cli.workers import open_workers
    from sanaphor.document import Document
    from sanaphor.files.reading import Inputs
    from sanaphor.views.progress import tracked

    if jobs and scheduler:
        raise ValueError("give --jobs or --scheduler, not both: a cluster has its own workers")
    output, to = writing.output, writing.to
    read_with: dict[str, Any] = vars(reading) | {"title": title, "titles_from_id": bool(titles_from)}
    documents = Inputs(inputs, **read_with)
    folder = shard_folder(documents, output, to, store)
    destination = None if folder else Destination(writing, documents.files)
    sizes = None if documents.has_dump else _checked_sizes(documents)
    with open_workers(store, kb, not no_starter, vars(settings), jobs, scheduler) as (nlp, executor, work):
        work = partial(_with_words, work) if words else work
        if folder:
            from sanaphor.batch.shards import write_shards

            versions = versions_of(nlp)
            others = {name: value for name, value in vars(settings).items() if name not in _KNOWN_BY_VERSION}
            run = {
                "inputs": [(file.name, file.stat().st_size) for file in documents.files],
                "versions": versions and asdict(versions),
                "options": read_with | others | {"words": words},
            }
            with _pieces(documents, True) as pieces:
                tally = write_shards(
                    folder, pieces, executor, work, settings=run, size=shard_size, nif=writing.nif
                )
            note(shard_summary(tally, folder))
            return
        with _pieces(documents, sizes is None and bool(output or store)) as pieces:
            if store and not replace and sizes is not None:
                for document in documents:
                    nlp.store.check_replaceable(document)
            results: Iterator[Document] = (
                outcome for outcome in outcomes(executor, work, pieces) if isinstance(outcome, Document)
            )
            results = _stored(nlp, results, replace) if store else results
            if destination and (output or to or not (store or sys.stdout.isatty())):
                try:
                    destination.send(results, "Annotating", sizes)
                except BrokenPipeError as error:
                    if not store:
                        raise
                    raise OSError("the pipe closed, so nothing is stored; write with -o FILE") from error
            elif store:
                for _ in results if sizes is None else tracked(results, "Annotating", sizes):
                    pass
            else:
                _show(results)
    if store:
        note(f"Stored {'the articles' if sizes is None else counted(len(sizes), 'document')} in {store}.")


def _checked_sizes(documents: Inputs) -> list[int]:
    """Check every input before any is annotated, which costs little, and return the lengths of the texts."""
    from sanaphor.pipeline import check_text

    sizes = []
    for document in documents:
        check_text(document)
        sizes.append(len(document.text))
    return sizes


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


def _stored(nlp: Sanaphor, results: Iterable[Document], replace: bool) -> Iterator[Document]:
    for result in results:
        nlp.add(result, replace=replace)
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
