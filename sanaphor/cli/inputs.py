"""Reads a command's input, and ends the command with status 3 if some of it was left out."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from typer import Exit

from sanaphor.batch.worklist import Worklist
from sanaphor.cli.output import counted, note
from sanaphor.files.reading import Inputs
from sanaphor.views.progress import progress

_PARTLY_DONE = 3


@contextmanager
def filled(worklist: Worklist, inputs: Inputs) -> Iterator[Worklist]:
    """Read the inputs into the list, under a progress bar."""
    with closing(worklist):
        with progress("Reading", sum(source.size for source in inputs.sources) or None) as reach:
            worklist.fill(reach)
        yield worklist


def exit_if_partly_done(*inputs: Inputs, failed_pages: int = 0) -> None:
    if files := sum(len(each.left_out) for each in inputs):
        note(f"Left out all or part of {counted(files, 'file')}, as named above.")
    if files or failed_pages:
        raise Exit(_PARTLY_DONE)
