from typing import Annotated

from typer import Argument

from sanaphor.cli import options
from sanaphor.cli.output import Destination


@options.with_groups()
def export(
    store: options.Store,
    names: Annotated[
        list[str] | None, Argument(metavar="DOCUMENT", help="IRIs or names; all, if none is given.")
    ] = None,
    *,
    writing: options.Writing,
) -> None:
    """Write stored documents, as Turtle or in another format."""
    from sanaphor.store.store import Store

    destination = Destination(writing)
    with Store.open(store) as opened:
        iris = list(dict.fromkeys(map(opened.find, names))) if names else opened.iris()
        destination.send(map(opened.get, iris), "Exporting", [1] * len(iris))
