from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from sanaphor.cli import options
from sanaphor.cli.output import counted, note, print_text
from sanaphor.views.printable import one_line

if TYPE_CHECKING:
    from sanaphor.files.sources import Source


@options.with_groups(without="base text_column id_column")
def validate(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH", help="Stores, files or folders of NIF, or - for Turtle on standard input."),
    ],
    reading: options.Reading,
) -> None:
    """Check NIF against Sanaphor's shapes and its own offsets, and a store for damage.

    Each problem is a line on standard output, and the exit status is 1 if there is any.
    """
    from sanaphor.store.folder import is_store

    stores = [path for path in paths if is_store(path)]
    sources = _nif_files([path for path in paths if path not in stores], reading.format)
    checks = [(str(store), _damage(store)) for store in stores]
    checks += [(str(source), _problems(source, reading.encoding)) for source in sources]
    count = 0
    for name, problems in checks:
        for problem in problems:
            count += 1
            print_text([one_line(f"{name}: {problem}") + "\n"])
    checked = (counted(len(each), noun) for each, noun in ((stores, "store"), (sources, "file")) if each)
    note(f"Found {counted(count, 'problem') if count else 'no problem'} in {' and '.join(checked)}.")
    if count:
        raise Exit(1)


def _damage(store: Path) -> Iterator[str]:
    from sanaphor.store.damage import find_damage
    from sanaphor.views.progress import progress

    with progress("Reading the whole store"):
        problems = list(find_damage(store))
    yield from problems


def _nif_files(paths: list[Path], format: str | None) -> list[Source]:
    from sanaphor.files.sources import STANDARD_STREAM, find_sources
    from sanaphor.formats.nif import SYNTAXES

    sources = []
    for path in paths:
        named = format or ("turtle" if path == STANDARD_STREAM else None)
        found = find_sources([path], named, lambda _: None, lambda *_: None)
        if not (nif := [source for source in found if source.format.name in SYNTAXES]):
            raise ValueError(f"{path} is no store and holds no NIF; give one of {', '.join(SYNTAXES)}")
        sources += nif
    return sources


def _problems(source: Source, encoding: str | None) -> Iterator[str]:
    from sanaphor.evaluation.shapes import nif_problems
    from sanaphor.files.contents import Contents
    from sanaphor.files.decoding import decode
    from sanaphor.formats.nif import SYNTAXES, parsed

    try:
        text = decode(Contents().plain(source.path), encoding or "utf-8")
        yield from nif_problems(parsed(text, SYNTAXES[source.format.name]))
    except ValueError as error:
        yield str(error)
