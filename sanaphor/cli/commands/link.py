from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_text


def link(
    text: Annotated[str, Argument(metavar="TEXT", help='A name, or a description such as "rock singer".')],
    context: Annotated[
        str | None,
        Option(metavar="TEXT", help="A text around the phrase, to choose its link and rank its types."),
    ] = None,
    kb: options.Kb = None,
    rules: options.Rules = "default",
    linker: options.Linker = None,
    model: options.Model = None,
    frontend: options.Frontend = "builtin",
    endpoint: options.Endpoint = None,
) -> None:
    """Show the link, the types and the candidates of a phrase."""
    from sanaphor.api import Sanaphor
    from sanaphor.views.link import link_report

    with Sanaphor(
        kb=kb, rules=rules, linker=linker, model=model, frontend=frontend, endpoint=endpoint
    ) as nlp:
        print_text([link_report(nlp.link(text, context))])
