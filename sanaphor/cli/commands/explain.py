from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_text


@options.with_groups(without="base")
def explain(
    input: Annotated[
        str,
        Argument(
            metavar="INPUT", help="A file, or - for standard input. With --store: a document or an identity."
        ),
    ],
    mention: Annotated[
        str, Argument(metavar="MENTION", help="BEGIN:END, or its words: he, and he#2 for the second.")
    ],
    other: Annotated[str | None, Argument(metavar="OTHER", help="A second mention.")] = None,
    other_mention: Annotated[
        str | None, Argument(metavar="MENTION", help="With --store: a mention of the document OTHER.")
    ] = None,
    document: Annotated[
        str | None, Option(metavar="NAME", help="Which of several documents: its id or its IRI.")
    ] = None,
    store: Annotated[
        Path | None, Option(metavar="DIR", help="Explain this store's documents and identities.")
    ] = None,
    *,
    reading: options.Reading,
    title: options.Title = None,
    kb: options.Kb = None,
    settings: options.Settings,
) -> None:
    """Say why a mention has its link, or why two mentions are together or apart.

    With --store, it also says why two things are one identity, or are not. Give two identities (WHO WHO), or
    two mentions with their documents (DOCUMENT MENTION DOCUMENT MENTION).
    """
    if store:
        print_text([f"{_in_store(store, input, mention, other, other_mention, settings)}\n"])
        return
    if other_mention:
        raise ValueError("only a store has mentions in two documents; name it with --store")

    from dataclasses import replace

    from sanaphor.api import Sanaphor
    from sanaphor.files.reading import read
    from sanaphor.views import explanation
    from sanaphor.views.progress import progress
    from sanaphor.views.references import document_named
    from sanaphor.wikipedia.titles import article_title

    chosen = document_named(read(Path(input), **vars(reading)), document)
    if title:
        chosen = replace(chosen, title=article_title(title) or title)
    with Sanaphor(kb=kb, **vars(settings)) as nlp, progress("Annotating"):
        annotated = nlp.annotate(chosen)
    print_text([f"{explanation.explain(annotated, mention, other)}\n"])


def _in_store(
    store: Path, first: str, second: str, third: str | None, fourth: str | None, settings: options.Settings
) -> object:
    from sanaphor.api import Sanaphor
    from sanaphor.views.explanation import explain as explain_mentions

    with Sanaphor(kb=store, **vars(settings)) as nlp:
        if third and fourth:
            return nlp.explain_identity((first, second), (third, fourth))
        if not (third or nlp.store.iri_of(first) or Path(first).is_file()):
            return nlp.explain_identity(first, second)
        document = nlp.get(first)
        # A stored document lacks the candidates and the scores, so it is annotated again.
        is_repeatable = document.versions == nlp.versions and (again := nlp.annotate(document)) == document
        return explain_mentions(again if is_repeatable else document, second, third)
