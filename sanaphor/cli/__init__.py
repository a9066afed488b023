"""The command line: a module for each command. Each imports its work when it runs, so help comes at once."""

import sys
from collections.abc import Sequence

from sanaphor.cli.process import as_whole_process


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input gets one line on standard error.

    With no `arguments`, they are those of the process, which is then set up for this one command.
    """
    return as_whole_process(lambda: _run(sys.argv[1:])) if arguments is None else _run(arguments)


def _run(arguments: Sequence[str]) -> int:
    # Typer is imported only here, so that Ctrl-C is handled while it loads.
    from sanaphor.cli.application import run

    return run(arguments)
