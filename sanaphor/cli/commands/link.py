from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_text


@options.with_groups(without="add_rules recluster")
def link(
    text: Annotated[str, Argument(metavar="TEXT", help='A name, or a description such as "rock singer".')],
    context: Annotated[
        str | None,
        Option(metavar="TEXT", help="A text around the phrase, to choose its link and rank its types."),
    ] = None,
    kb: options.Kb = None,
    *,
    settings: options.Settings,
) -> None:
    """Show the link, the types and the candidates of a phrase."""
    from sanaphor.api import Sanaphor
    from sanaphor.views.link import link_report

    with Sanaphor(kb=kb, **vars(settings)) as nlp:
        print_text([link_report(nlp.link(text, context))])
