import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import note, print_answer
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
    _warn_of_unknown_terms(text)
    # Python would hear Ctrl-C only once Oxigraph has its answer. A reader has nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with _with_identities(store, text) as path, Store.open(path) as opened:
            print_answer(run_query(opened.database, text), to)
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def _with_identities(store: Path, sparql: str) -> Iterator[Path]:
    """Yield the store, or a temporary copy with identities if it is too old to have those asked for."""
    from sanaphor.store.store import Store

    with Store.open(store) as opened:
        lacks_them = opened.lacks_identities
    if not (lacks_them and re.search(r"identit|displayName", sparql, re.IGNORECASE)):
        yield store
        return
    from tempfile import TemporaryDirectory

    from sanaphor.corpus.directory import Directory
    from sanaphor.store.snapshot import snapshot

    note(
        f"{store} has no identities yet, so they are derived for this query; keep them with: entities rebuild"
    )
    with TemporaryDirectory() as folder, snapshot(store, Path(folder)) as copy:
        with Store.open(copy.path, write=True) as opened:
            Directory(opened)
        yield copy.path


def _warn_of_unknown_terms(sparql: str) -> None:
    """A mistyped term is valid SPARQL, and would only give an empty answer."""
    from sanaphor.vocabulary import SANA

    for name in dict.fromkeys(re.findall(r"(?<![\w:\"'-])sana:(\w+)", sparql)):
        try:
            SANA.term(name)
        except AttributeError as error:
            note(f"warning: {error}")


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
