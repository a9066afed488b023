"""The arguments and options that several commands share. Those that go together form a group."""

from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

Inputs = Annotated[list[Path], Argument(metavar="INPUT", help="Files, folders, or - for standard input.")]
Title = Annotated[
    str | None, Option("--title", metavar="TITLE", help="The text is the Wikipedia article of this title.")
]
Store = Annotated[Path, Option("--store", metavar="DIR", help="The store's folder.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite stored documents that differ.")]
NoStarter = Annotated[bool, Option("--no-starter", help="Start a new store empty, without the starter KB.")]
Kb = Annotated[
    Path | None,
    Option(
        "--kb",
        metavar="DIR",
        help="Use this store's KB in place of the starter KB. A store that is created gets a copy.",
    ),
]


def _option(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help)


@dataclass(frozen=True)
class Reading:
    """How the inputs are read. Each field is a keyword of `sanaphor.read`."""

    format: Annotated[str | None, _option("FORMAT", "Read one of: {readable}.", "--from")] = None
    encoding: Annotated[
        str | None, _option("NAME", "The input's encoding; by default what it declares, or else UTF-8.")
    ] = None
    base: Annotated[
        str | None, _option("IRI", "What the IRIs of documents start with, in place of urn:sanaphor:doc:")
    ] = None
    text_column: Annotated[str, _option("NAME", "A table's column of texts.")] = "text"
    id_column: Annotated[
        str | None, _option("NAME", "A table's column of ids; by default 'id', or the row's number.")
    ] = None


@dataclass(frozen=True)
class Writing:
    """Where the documents go, and in which format."""

    output: Annotated[
        Path | None, _option("FILE", "Write here, in the format of the extension.", "--output", "-o")
    ] = None
    to: Annotated[str | None, _option("FORMAT", "Write one of: {writable}.")] = None
    nif: Annotated[Literal["2.0", "2.1"], Option(help="The version of NIF to write.")] = "2.1"


@dataclass(frozen=True)
class Settings:
    """How texts are annotated. Each field is a keyword of `Sanaphor`."""

    rules: Annotated[str, _option("NAME", "The rules on clusters: default, paper or none.")] = "default"
    add_rules: Annotated[Path | None, _option("DIR", "Also run the rules in this folder.")] = None
    linker: Annotated[
        str | None, _option("NAME", "The linker, in place of the one that goes with the rules.")
    ] = None
    recluster: Annotated[
        bool, Option("--recluster", help="Drop the input's clusters and resolve afresh.")
    ] = False
    model: Annotated[
        Path | None,
        _option("NAME|DIR", 'The model: "large", which is a package of its own, or a model\'s folder.'),
    ] = None
    frontend: Annotated[str, _option("NAME", "What reads the text: builtin or stanza.")] = "builtin"
    min_confidence: Annotated[
        float | None,
        _option(
            "P", "State a link only if its probability is at least P, from 0 to 1. The model has a default."
        ),
    ] = None
    endpoint: Annotated[
        str | None, _option("URL", "Link against this SPARQL endpoint. Names and IRIs go to it.")
    ] = None


def with_groups(*, without: str = "") -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Decorate a command that has groups among its parameters, so that Typer sees an option for each field.

    `without` names the fields, with spaces between them, that this command does not offer.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = signature(command, eval_str=True).parameters
        groups: dict[str, Any] = {name: p.annotation for name, p in own.items() if is_dataclass(p.annotation)}
        offered = {
            field.name: field.replace(kind=Parameter.KEYWORD_ONLY)
            for name, parameter in own.items()
            for field in (signature(groups[name]).parameters.values() if name in groups else [parameter])
            if field.name not in without.split()
        }

        @wraps(command)
        def run(**given: Any) -> None:
            for name, group in groups.items():
                given[name] = group(**{f: given.pop(f) for f in signature(group).parameters if f in offered})
            command(**given)

        vars(run)["__signature__"] = Signature(list(offered.values()))
        run.__annotations__ = {name: parameter.annotation for name, parameter in offered.items()}
        return run

    return decorate
