from typing import Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.kb import writable_store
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


@options.with_groups(without="text_column id_column")
def add(
    inputs: options.Inputs,
    store: options.Store,
    no_starter: options.NoStarter = False,
    *,
    reading: options.Reading,
    replace: options.Replace = False,
) -> None:
    """Store documents that are annotated already, unchanged. If one is refused, none is stored."""
    from sanaphor.files.reading import Inputs
    from sanaphor.views.progress import tracked

    documents = Inputs(inputs, **vars(reading))
    sizes, is_annotated = [], False
    for document in documents:
        sizes.append(len(document.text))
        is_annotated |= bool(document.clusters or document.versions)
    if not is_annotated:
        raise ValueError(f"{' '.join(map(str, inputs))} holds no annotations; use: sanaphor annotate --store")
    opened = writable_store(store, no_starter)
    with opened, opened.undo_on_error():
        for document in tracked(documents, "Storing", sizes):
            opened.add(document, replace=replace)
    note(f"Stored {counted(len(sizes), 'document')} in {store}.")


@options.with_groups(without="recluster endpoint")
def reannotate(
    store: options.Store,
    names: Annotated[list[str] | None, Argument(metavar="[DOCUMENT]...", help="By default, all.")] = None,
    stale: Annotated[
        bool, Option("--stale", help="Only those last annotated with another KB. Resumes an interrupted run.")
    ] = False,
    *,
    settings: options.Settings,
) -> None:
    """Annotate stored documents again, after the KB has changed. What their inputs gave stays."""
    from sanaphor.api import Sanaphor
    from sanaphor.store.store import Store
    from sanaphor.store.summary import annotated_with_current_kb
    from sanaphor.views.progress import tracked

    # This fails for a missing store, which Sanaphor would create.
    Store.open(store).close()
    with Sanaphor(store, **vars(settings)) as nlp:
        current = annotated_with_current_kb(nlp.store.database) if stale else set()
        named = dict.fromkeys(map(nlp.store.find, names)) if names else nlp.documents()
        iris = [iri for iri in named if str(iri) not in current]
        for document in tracked(nlp.annotate_many(map(nlp.get, iris)), "Annotating", [1] * len(iris)):
            nlp.add(document, replace=True)
    note(f"Annotated {counted(len(iris), 'document')} again in {store}.")


def remove(
    names: Annotated[list[str], Argument(metavar="DOCUMENT", help="IRIs, or names such as news/a.txt.")],
    store: options.Store,
) -> None:
    """Remove documents. If one of them is not there, none is removed."""
    from sanaphor.store.store import Store

    with Store.open(store, write=True) as opened:
        iris = opened.remove(*names)
    note(f"Removed {counted(len(iris), 'document')} from {store}.")


COMMANDS = {"list": list_documents, "add": add, "remove": remove, "reannotate": reannotate}
