"""Results go to standard output or a file, and everything else to standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sanaphor.cli.options import Writing
from sanaphor.views.printable import one_line, printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from sanaphor.document import Document
    from sanaphor.store.sparql.query import Answer

_UNWRAPPED = 1_000_000


def note(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def print_text(chunks: Iterable[str | bytes]) -> None:
    """Write to standard output. A pipe gets the exact bytes, and a terminal no control characters."""
    terminal = sys.stdout.isatty()
    for chunk in chunks:
        if isinstance(chunk, str):
            chunk = (printable(chunk) if terminal else chunk).encode()
        elif terminal:
            raise ValueError("a terminal cannot show this format; write it to a file with -o")
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()


def print_view(view: RenderableType) -> None:
    from rich.console import Console

    terminal = sys.stdout.isatty()
    console = Console(force_terminal=terminal, width=None if terminal else _UNWRAPPED)
    with console.capture() as captured:
        console.print(view)
    sys.stdout.buffer.write(captured.get().encode())
    sys.stdout.buffer.flush()


def print_answer(answer: Answer, to: str | None) -> None:
    """Print an answer. By default, rows are a table in a terminal and TSV in a pipe; triples are Turtle."""
    import pyoxigraph as ox

    from sanaphor.views.answers import answer_table, answer_text

    if isinstance(answer, ox.QuerySolutions) and (to == "table" or (to is None and sys.stdout.isatty())):
        print_view(answer_table(answer))
    else:
        plain = "turtle" if isinstance(answer, ox.QueryTriples) else "tsv"
        print_text(answer_text(answer, plain if to in (None, "table") else str(to)))


def check_outside_stores(output: Path) -> None:
    from sanaphor.store.folder import is_store

    if store := next(filter(is_store, Path(os.path.realpath(output)).parents), None):
        raise ValueError(f"{output} lies inside the store {store}; write it elsewhere")


def _check_not_standard_input(output: Path) -> None:
    with suppress(OSError):
        if sys.stdin and output.is_file() and os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno())):
            raise ValueError(f"{output} is standard input, and would be overwritten; write to another place")


class Destination:
    """The file or stream that gets a command's documents. It is checked at once, before any slow work."""

    def __init__(self, writing: Writing, inputs: Iterable[Path] = ()) -> None:
        from sanaphor.files.sources import STANDARD_STREAM
        from sanaphor.files.writing import check_output
        from sanaphor.formats.registry import output_format_of, writer_for

        self._file = None if writing.output == STANDARD_STREAM else writing.output
        self._format, self._nif = writing.to, writing.nif
        if self._file:
            check_outside_stores(self._file)
            _check_not_standard_input(self._file)
            check_output(self._file, inputs, writing.to)
        if not (self._file and (entry := output_format_of(self._file, writing.to)) and entry.write_files):
            self._writer = writer_for(self._file, writing.to, nif=writing.nif)

    def send(self, documents: Iterable[Document], activity: str, sizes: list[int] | None) -> None:
        """Write the documents, under a progress bar if their sizes are known."""
        from sanaphor.files.writing import write
        from sanaphor.views.progress import tracked

        # In a terminal the results themselves show the progress, and a bar would be drawn over them.
        if sizes is not None and (self._file or not sys.stdout.isatty()):
            documents = tracked(documents, activity, sizes)
        if self._file:
            write(documents, self._file, format=self._format, nif=self._nif)
        else:
            print_text(self._writer(documents))
