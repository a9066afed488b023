from typing import Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import counted, note, print_answer


def list_documents(
    store: options.Store,
    to: Annotated[
        Literal["table", "csv", "tsv", "json"] | None,
        Option(help="By default a table in a terminal, and TSV in a pipe."),
    ] = None,
) -> None:
    """List the documents, with their numbers of mentions, clusters and entities."""
    from sanaphor.store.store import Store
    from sanaphor.store.summary import summarize_documents

    with Store.open(store) as opened:
        print_answer(summarize_documents(opened.database), to)


def remove(
    names: Annotated[list[str], Argument(metavar="DOCUMENT", help="IRIs, or names such as news/a.txt.")],
    store: options.Store,
) -> None:
    """Remove documents. If one of them is not there, none is removed."""
    from sanaphor.store.store import Store

    with Store.open(store, write=True) as opened:
        iris = dict.fromkeys(map(opened.find, names))
        for iri in iris:
            opened.remove(iri)
    note(f"Removed {counted(len(iris), 'document')} from {store}.")
