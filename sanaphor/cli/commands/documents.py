from typing import Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.entities import correcting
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
    """Store documents that are annotated already, with their corrections.

    If a file that you name is refused, nothing is stored. A bad file in a folder is named and left out, and
    the exit status is then 3.
    """
    from sanaphor.cli.inputs import exit_if_partly_done
    from sanaphor.corpus.corrections.corrector import Corrector
    from sanaphor.corpus.directory import Directory
    from sanaphor.files.reading import Inputs
    from sanaphor.views.progress import tracked

    documents = Inputs(inputs, **vars(reading), strict=False)
    if documents.has_dump:
        raise ValueError("a dump of Wikipedia holds no annotations; use: sanaphor annotate --store")
    sizes, is_annotated = [], False
    for document in documents:
        sizes.append(len(document.text))
        is_annotated |= bool(document.clusters or document.versions)
    if not is_annotated:
        raise ValueError(f"{' '.join(map(str, inputs))} holds no annotations; use: sanaphor annotate --store")
    opened = writable_store(store, no_starter)
    with opened, opened.undo_on_error():
        corrector = Corrector(Directory(opened))
        pairs = ((source, each) for source in documents.sources for each in documents.documents_of(source))
        stored = 0
        for source, document in tracked(pairs, "Storing", sizes):
            try:
                corrector.add(document, overwrite=replace)
                stored += 1
            except ValueError as error:
                documents.refuse(source, ValueError(f"{source}: {error}"))
        if not stored:
            documents.check_nothing_is_left_out()
    note(f"Stored {counted(stored, 'document')} in {store}.")
    exit_if_partly_done(documents)


@options.with_groups(without="recluster")
def reannotate(
    store: options.Store,
    names: Annotated[list[str] | None, Argument(metavar="[DOCUMENT]...", help="By default, all.")] = None,
    stale: Annotated[
        bool,
        Option(
            "--stale", help="Only those with another KB, model, linker or rules. Resumes an interrupted run."
        ),
    ] = False,
    replace: Annotated[
        bool, Option("--replace", help="Drop what an endpoint or added rules gave, if this run has none.")
    ] = False,
    *,
    settings: options.Settings,
) -> None:
    """Annotate stored documents again. What their inputs gave stays, and so do the corrections."""
    from sanaphor.api import Sanaphor
    from sanaphor.store.changes.overwriting import check_settings_are_kept
    from sanaphor.store.store import Store
    from sanaphor.views.progress import tracked

    # This fails for a missing store, which Sanaphor would create.
    Store.open(store).close()
    with Sanaphor(store, **vars(settings)) as nlp:
        named = dict.fromkeys(map(nlp.store.find, names)) if names else nlp.documents()
        before, now = {iri: nlp.store.versions_of(iri) for iri in named}, nlp.versions
        iris = [iri for iri in named if not (stale and before[iri] == now)]
        for iri in () if replace else iris:
            check_settings_are_kept(iri, before[iri], now)
        originals = (nlp.store.corrections.uncorrected(iri) or nlp.get(iri) for iri in iris)
        for document in tracked(nlp.annotate_many(originals), "Annotating", [1] * len(iris)):
            nlp.add(document, replace=True)
    note(f"Annotated {counted(len(iris), 'document')} again in {store}.")


def remove(
    names: Annotated[list[str], Argument(metavar="DOCUMENT", help="IRIs, or names such as news/a.txt.")],
    store: options.Store,
    erase: Annotated[
        bool, Option(help="Erase their words from the store's files too. That is slow in a large store.")
    ] = True,
) -> None:
    """Remove documents, with their corrections. If one of them is not there, none is removed."""
    with correcting(store) as corpus:
        before = len(corpus.corrections())
        iris = corpus.store.remove(*names, erase=erase)
        lost = before - len(corpus.corrections())
    also = f", with {counted(lost, 'correction')}," if lost else ""
    note(f"Removed {counted(len(iris), 'document')}{also} from {store}.")


COMMANDS = {"list": list_documents, "add": add, "remove": remove, "reannotate": reannotate}
