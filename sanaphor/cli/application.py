"""Builds the Typer application, runs a command in it, and turns each error into one line."""

import logging
import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from sanaphor.cli.output import note
from sanaphor.cli.process import INTERRUPTED, is_interrupted

_COMMANDS = "annotate query export correct link explain convert score validate serve".split()
_GROUPS = {
    "documents": "List, add, remove or reannotate the documents of a store.",
    "entities": "List, show, review or correct the identities of a store.",
    "corrections": "List, undo, export or import the corrections of a store.",
    "kb": "Build the knowledge base of a store.",
}


class _Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        """List the parameters as Typer does, but without their Python types and with the formats' names."""
        records = [(p, record) for p in self.get_params(ctx) if (record := p.get_help_record(ctx))]
        sections = {
            "Arguments": [(name.split()[0], help) for p, (name, help) in records if not _is_option(p)],
            "Options": [(name, _with_formats(help)) for p, (name, help) in records if _is_option(p)],
        }
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl([(name, help.replace("x>=", "at least ")) for name, help in rows])

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]


def _is_option(parameter: object) -> bool:
    return isinstance(parameter, TyperOption)


def _with_formats(help: str) -> str:
    """Fill in the names of the formats. That waits until the help is shown, since finding them takes time."""
    if "{readable}" not in help and "{writable}" not in help:
        return help
    from sanaphor.formats.registry import READABLE, WRITABLE

    readable, writable = (", ".join(f.name for f in each) for each in (READABLE, WRITABLE))
    return help.format(readable=readable, writable=writable)


def _group(help: str) -> typer.Typer:
    # Plain help starts three times as fast as rich's.
    return typer.Typer(
        help=help,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"sanaphor {version('sanaphor')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Declare the options that come before a command."""


def _application(wanted: str) -> typer.Typer:
    """Build the wanted command alone, since each takes time. Any other word gets them all, for the help."""
    app = _group("Turn English text into a knowledge graph of who is who.")
    app.callback()(_options)
    names = (*_COMMANDS, *_GROUPS)
    for name in (wanted,) if wanted in names else names:
        module = import_module(f"{__package__}.commands.{name}")
        if name in _COMMANDS:
            app.command(cls=_Command)(getattr(module, name))
            continue
        group = _group(_GROUPS[name])
        for verb, action in module.COMMANDS.items():
            group.command(verb, cls=_Command)(action)
        app.add_typer(group, name=name)
    return app


class _WarningPrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(f"warning: {record.getMessage()}")


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status."""
    arguments = arguments or ["--help"]
    logger, handler = logging.getLogger("sanaphor"), _WarningPrinter(logging.WARNING)
    logger.addHandler(handler)
    try:
        return _application(arguments[0])(arguments, prog_name="sanaphor", standalone_mode=False) or 0
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "sanaphor")
        problem = error.format_message().rstrip(".").replace("Value error, ", "")
        note(f"error: {problem}; see '{command} --help'")
        return error.exit_code
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except (KeyError, IndexError):
        # These come from our own bugs and never from bad input, so they keep their traceback.
        raise
    except (OSError, ValueError, LookupError) as error:
        if is_interrupted():
            return INTERRUPTED
        note(f"error: {_cause(error)}")
        return 1
    except RuntimeError as error:
        if not str(error).startswith("Corruption: "):
            raise
        note(f"error: the store is damaged ({error}); restore a backup, or delete a cached starter KB")
        return 1
    finally:
        logger.removeHandler(handler)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        return f"{place}{error.strerror}; check the path, its permissions and the free space"
    if str(error).startswith("IO error: "):
        return f"the store's disk has failed ({error}); check the free space, and run this again"
    return str(error)
