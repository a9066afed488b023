from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sanaphor.cli import options
from sanaphor.cli.output import Destination, counted, note, print_view

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.document import Document


def annotate(
    inputs: options.Inputs,
    output: options.Output = None,
    to: options.To = None,
    nif: options.Nif = "2.1",
    words: options.Words = False,
    from_: options.From = None,
    encoding: options.Encoding = "utf-8",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    store: Annotated[
        Path | None, Option(metavar="DIR", help="Use this store's KB, and keep the documents in it.")
    ] = None,
    kb: options.Kb = None,
    no_starter: options.NoStarter = False,
    base: options.Base = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite stored documents that differ.")] = False,
    rules: options.Rules = "default",
    add_rules: options.AddRules = None,
    linker: options.Linker = None,
    recluster: Annotated[
        bool, Option("--recluster", help="Drop the input's clusters and resolve afresh.")
    ] = False,
    model: options.Model = None,
    frontend: options.Frontend = "builtin",
    endpoint: options.Endpoint = None,
) -> None:
    """Find who is who in texts: clusters, links and types.

    With no -o and no --store, a terminal gets a coloured view and a pipe gets Turtle.
    """
    from sanaphor.api import Sanaphor
    from sanaphor.formats.reading import Inputs
    from sanaphor.formats.table import with_words
    from sanaphor.pipeline import check_text
    from sanaphor.store.folder import is_store
    from sanaphor.views.progress import tracked

    documents = Inputs(
        inputs,
        format=from_,
        encoding=encoding,
        base=base,
        text_column=text_column,
        id_column=id_column,
        skip_folder=is_store,
    )
    destination = Destination(output, to, documents.files, nif)
    # Reading is cheap beside annotating, so every input is read once before any work is done.
    sizes = []
    for document in documents:
        check_text(document)
        sizes.append(len(document.text))
    nlp = Sanaphor(
        store,
        kb=kb,
        starter=not no_starter,
        rules=rules,
        add_rules=add_rules,
        linker=linker,
        recluster=recluster,
        model=model,
        frontend=frontend,
        endpoint=endpoint,
    )
    with nlp, nlp.store.undo_on_error():
        if store and not replace:
            for document in documents:
                nlp.store.check_replaceable(document)
        results = nlp.annotate_many(documents)
        results = map(with_words, results) if words else results
        results = _stored(nlp, results, replace) if store else results
        if output or to or not (store or sys.stdout.isatty()):
            destination.send(results, "Annotating", sizes)
        elif store:
            for _ in tracked(results, "Annotating", sizes):
                pass
        else:
            _show(results)
    if store:
        note(f"Stored {counted(len(sizes), 'document')} in {store}.")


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
