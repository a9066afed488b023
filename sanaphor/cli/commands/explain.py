from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_text


@options.with_groups(without="base")
def explain(
    input: Annotated[Path, Argument(metavar="INPUT", help="A file, or - for standard input.")],
    mention: Annotated[
        str, Argument(metavar="MENTION", help="BEGIN:END, or its words: he, and he#2 for the second.")
    ],
    other: Annotated[str | None, Argument(metavar="[OTHER]", help="A second mention.")] = None,
    document: Annotated[
        str | None, Option(metavar="NAME", help="Which of several documents: its id or its IRI.")
    ] = None,
    *,
    reading: options.Reading,
    title: options.Title = None,
    kb: options.Kb = None,
    settings: options.Settings,
) -> None:
    """Say why a mention has its link, or why two mentions are together or apart."""
    from dataclasses import replace

    from sanaphor.api import Sanaphor
    from sanaphor.files.reading import read
    from sanaphor.views import explanation
    from sanaphor.views.progress import progress
    from sanaphor.views.references import document_named
    from sanaphor.wikipedia.titles import article_title

    chosen = document_named(read(input, **vars(reading)), document)
    if title:
        chosen = replace(chosen, title=article_title(title) or title)
    with Sanaphor(kb=kb, **vars(settings)) as nlp, progress("Annotating"):
        annotated = nlp.annotate(chosen)
    print_text([f"{explanation.explain(annotated, mention, other)}\n"])
