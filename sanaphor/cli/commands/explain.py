from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_text


def explain(
    input: Annotated[Path, Argument(metavar="INPUT", help="A file, or - for standard input.")],
    mention: Annotated[
        str, Argument(metavar="MENTION", help="BEGIN:END, or its words: he, and he#2 for the second.")
    ],
    other: Annotated[str | None, Argument(metavar="[OTHER]", help="A second mention.")] = None,
    document: Annotated[
        str | None, Option(metavar="NAME", help="Which of several documents: its id or its IRI.")
    ] = None,
    from_: options.From = None,
    encoding: options.Encoding = "utf-8",
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    title: options.Title = None,
    kb: options.Kb = None,
    rules: options.Rules = "default",
    add_rules: options.AddRules = None,
    linker: options.Linker = None,
    recluster: options.Recluster = False,
    model: options.Model = None,
    frontend: options.Frontend = "builtin",
    endpoint: options.Endpoint = None,
) -> None:
    """Say why a mention has its link, or why two mentions are together or apart."""
    from dataclasses import replace

    from sanaphor.api import Sanaphor
    from sanaphor.files.reading import read
    from sanaphor.views import explanation
    from sanaphor.views.progress import progress
    from sanaphor.views.references import document_named
    from sanaphor.wikipedia.titles import article_title

    documents = read(input, format=from_, encoding=encoding, text_column=text_column, id_column=id_column)
    chosen = document_named(documents, document)
    if title:
        chosen = replace(chosen, title=article_title(title) or title)
    nlp = Sanaphor(
        kb=kb,
        rules=rules,
        add_rules=add_rules,
        linker=linker,
        recluster=recluster,
        model=model,
        frontend=frontend,
        endpoint=endpoint,
    )
    with nlp, progress("Annotating"):
        annotated = nlp.annotate(chosen)
    print_text([f"{explanation.explain(annotated, mention, other)}\n"])
