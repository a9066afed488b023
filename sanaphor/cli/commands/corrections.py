import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.entities import correcting, print_lines
from sanaphor.cli.output import check_outside_stores, counted, note


def list_corrections(store: options.Store) -> None:
    """List the corrections with their numbers, the oldest first."""
    from sanaphor.corpus.display import correction_line
    from sanaphor.store.store import Store

    with Store.open(store) as opened:
        print_lines(correction_line(opened, each) for each in opened.corrections.by_number.values())


@options.with_groups(without="recluster")
def undo(
    number: Annotated[int, Argument(metavar="NUMBER")], store: options.Store, *, settings: options.Settings
) -> None:
    """Take back a correction. The settings matter only if its document must be annotated again."""
    with correcting(store, settings) as corpus:
        note(f"Took back correction {number}: {corpus.undo(number)}")


def export(
    store: options.Store,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write here.")] = None,
) -> None:
    """Write all corrections as JSON."""
    from sanaphor.correction import to_json
    from sanaphor.files.writing import replacing
    from sanaphor.store.store import Store

    with Store.open(store) as opened:
        content = to_json(opened.corrections.by_number.values())
    if output is None or str(output) == "-":
        print_lines([content])
        return
    check_outside_stores(output)
    with replacing(output) as file:
        file.write(f"{content}\n".encode())


@options.with_groups(without="recluster")
def import_corrections(
    file: Annotated[
        Path, Argument(metavar="FILE", help="What 'corrections export' wrote, or - for standard input.")
    ],
    store: options.Store,
    *,
    settings: options.Settings,
) -> None:
    """Make the corrections in a file, all or none. One waits for its document if that is not stored yet."""
    from sanaphor.correction import from_json
    from sanaphor.files.decoding import decode

    try:
        content = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
        corrections = from_json(decode(content, "utf-8"))
    except ValueError as error:
        raise ValueError(f"{file}: {error}; give a file that 'sanaphor corrections export' wrote") from None
    with correcting(store, settings) as corpus:
        before = len(corpus.corrections())
        corpus.import_corrections(corrections)
        note(f"Imported {counted(len(corpus.corrections()) - before, 'new correction')} into {store}.")


COMMANDS = {"list": list_corrections, "undo": undo, "export": export, "import": import_corrections}
