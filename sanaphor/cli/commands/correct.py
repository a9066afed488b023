from typing import Annotated, Any

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.entities import correcting, report


@options.with_groups(without="recluster")
def correct(
    document: Annotated[str, Argument(metavar="DOCUMENT", help="Its IRI, or a name such as news/a.txt.")],
    mention: Annotated[
        str,
        Argument(metavar="MENTION", help="BEGIN:END, or its words: he, and he#2 for the second."),
    ],
    store: options.Store,
    entity: Annotated[
        str | None, Option(metavar="WHO", help="Its cluster is this entity, or this identity of the store.")
    ] = None,
    no_link: Annotated[bool, Option("--no-link", help="Its cluster is no entity of the KB.")] = False,
    together: Annotated[
        str | None, Option("--with", metavar="MENTION", help="It belongs with this mention.")
    ] = None,
    apart: Annotated[
        str | None, Option(metavar="MENTION", help="It does not belong with this mention.")
    ] = None,
    no_mention: Annotated[bool, Option("--no-mention", help="It refers to nothing.")] = False,
    someone_else: Annotated[
        bool, Option("--someone-else", help="Its cluster is not the identity that it was joined to.")
    ] = False,
    *,
    settings: options.Settings,
) -> None:
    """Correct a mention of a stored document. The correction outlives later runs.

    If the document was annotated with these settings, the rest of it is resolved again, and gains from it.
    """
    given = {"entity": entity, "together": together, "apart": apart, "no_mention": no_mention}
    choices: list[dict[str, Any]] = [
        {name: value} for name, value in (given | {"someone_else": someone_else}).items() if value
    ]
    choices += [{"entity": None}] * no_link
    if len(choices) != 1:
        raise ValueError("give one of --entity, --no-link, --with, --apart, --no-mention and --someone-else")
    with correcting(store, settings) as corpus:
        report(corpus.correct(document, mention, **choices[0]))
