import signal
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import print_answer
from sanaphor.store.sparql.examples import example_queries


def query(
    store: options.Store,
    sparql: Annotated[str | None, Argument(metavar="QUERY", help="SPARQL, or - for standard input.")] = None,
    file: Annotated[Path | None, Option("--file", metavar="FILE", help="Read the query from here.")] = None,
    example: Annotated[
        str | None, Option("--example", metavar="NAME", help=f"One of: {', '.join(example_queries())}.")
    ] = None,
    to: Annotated[
        Literal["table", "csv", "tsv", "json", "turtle"] | None,
        Option(help="By default a table in a terminal, and TSV in a pipe."),
    ] = None,
) -> None:
    """Ask a store's documents and KB, in SPARQL.

    The usual prefixes are known: sana, nif, itsrdf, dbr, dbo, yago, rdf, rdfs and more.
    """
    from sanaphor.store.sparql.query import run_query
    from sanaphor.store.store import Store

    text = _query_text(sparql, file, example)
    # Python would hear Ctrl-C only once Oxigraph has its answer. A reader has nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with Store.open(store) as opened:
            print_answer(run_query(opened.database, text), to)
    finally:
        signal.signal(signal.SIGINT, handler)


def _query_text(sparql: str | None, file: Path | None, example: str | None) -> str:
    if [sparql, file, example].count(None) != 2:
        raise ValueError("give one query: as an argument, or with --file, or with --example")
    if example is not None:
        examples = example_queries()
        if example not in examples:
            raise LookupError(f"there is no example {example!r}; choose one of {', '.join(examples)}")
        return examples[example]
    if sparql not in (None, "-"):
        return str(sparql)
    try:
        return (file.read_bytes() if file else sys.stdin.buffer.read()).decode()
    except UnicodeDecodeError:
        raise ValueError(f"{file or 'the query'} is not UTF-8; save it as UTF-8") from None
