from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.output import counted, note, print_text

if TYPE_CHECKING:
    from sanaphor.corpus.calls import CorpusCalls
    from sanaphor.corpus.directory import Directory
    from sanaphor.correction import Correction

Who = Annotated[str, Argument(metavar="WHO", help="An identity's IRI, or one of its names.")]
All = Annotated[bool, Option("--all", help="Show everything, however long that is.")]

_MOST_ROWS = 100
_MOST_ITEMS = 10


@contextmanager
def reading(store: Path) -> Iterator[Directory]:
    from sanaphor.corpus.directory import Directory
    from sanaphor.store.store import Store

    with Store.open(store) as opened:
        yield Directory(opened)


@contextmanager
def correcting(store: Path, settings: options.Settings | None = None) -> Iterator[CorpusCalls]:
    """Open a store that exists, for writing. Only with `settings` can documents be annotated again."""
    from sanaphor.corpus.calls import CorpusCalls
    from sanaphor.store.store import Store

    with Store.open(store, write=True) as opened:
        if settings is None:
            yield CorpusCalls(opened)
            return
    from sanaphor.api import Sanaphor

    with Sanaphor(store, **vars(settings)) as nlp:
        yield nlp


def report(correction: Correction) -> None:
    note(f"Correction {correction.number}: {correction}")


def print_lines(lines: Iterable[str]) -> None:
    print_text(f"{line}\n" for line in lines)


def list_entities(
    store: options.Store,
    type: Annotated[
        str | None, Option("--type", metavar="TYPE", help="person, organisation, place or other.")
    ] = None,
    search: Annotated[
        str | None, Option(metavar="TEXT", help="Each word must begin a word of a name.")
    ] = None,
    limit: Annotated[
        int | None, Option(metavar="N", min=1, help=f"By default {_MOST_ROWS} in a table, and otherwise all.")
    ] = None,
    to: Annotated[Literal["table", "csv", "tsv", "json"], Option(help="The format.")] = "table",
) -> None:
    """List people, organisations and places.

    The most mentioned come first.
    """
    from sanaphor.corpus.display import table_lines
    from sanaphor.corpus.exports.graphs import as_csv, as_json

    with reading(store) as directory:
        found = directory.ranked(type, search, limit or (_MOST_ROWS if to == "table" else None))
        if to != "table":
            print_text(as_json(found) if to == "json" else as_csv(found, "," if to == "csv" else "\t"))
            return
        print_lines(table_lines(found))
        if len(found) == _MOST_ROWS and not limit and (total := directory.count(type, search)) > _MOST_ROWS:
            note(
                f"These are the first {_MOST_ROWS} of {total:,}; see more with --limit, --search or --to csv."
            )


def show(
    who: Who,
    store: options.Store,
    all: All = False,
    to: Annotated[Literal["text", "json"], Option(help="The format. JSON always holds everything.")] = "text",
) -> None:
    """Show all that is known of an identity.

    That is its names, roles, documents, sentences and quotations, and who appears with it.
    """
    from sanaphor.corpus.display import profile_lines, profile_record

    with reading(store) as directory:
        identity = directory.find(who)
        if to == "json":
            print_lines([json.dumps(profile_record(identity), ensure_ascii=False, indent=1)])
        else:
            print_lines(profile_lines(identity, None if all else _MOST_ITEMS))


def review(
    store: options.Store, limit: Annotated[int, Option(metavar="N", min=1, help="How many to show.")] = 25
) -> None:
    """List doubtful links, and identities that may be one.

    Those with the most mentions come first.
    """
    from sanaphor.corpus.display import question_lines
    from sanaphor.corpus.review import questions

    with reading(store) as directory:
        if found := questions(directory, limit):
            print_lines(question_lines(found, store))
        else:
            note("Nothing is in doubt.")


def merge(
    whos: Annotated[list[str], Argument(metavar="WHO WHO...", help="IRIs or names.")], store: options.Store
) -> None:
    """Say that several identities are one."""
    with correcting(store) as corpus:
        report(corpus.merge_entities(*whos))


def separate(who: Who, other: Who, store: options.Store) -> None:
    """Say that two identities are not one.

    No later document will join them.
    """
    with correcting(store) as corpus:
        report(corpus.separate_entities(who, other))


def link(
    who: Who,
    iri: Annotated[str, Argument(metavar="IRI", help="An entity, such as dbr:Oslo.")],
    store: options.Store,
) -> None:
    """Link every mention of an identity to an entity."""
    with correcting(store) as corpus:
        report(corpus.link_entity(who, iri))


def unlink(who: Who, store: options.Store) -> None:
    """Say that an identity's link is wrong.

    Its names will never mean that entity, also in later documents.
    """
    with correcting(store) as corpus:
        report(corpus.unlink_entity(who))


def rename(who: Who, name: Annotated[str, Argument(metavar="NAME")], store: options.Store) -> None:
    """Choose an identity's label."""
    with correcting(store) as corpus:
        report(corpus.rename_entity(who, name))


def rebuild(store: options.Store) -> None:
    """Derive all identities again.

    They follow from the documents and the corrections, and keep their IRIs.
    """
    from sanaphor.corpus.directory import Directory
    from sanaphor.store.store import Store

    with Store.open(store, write=True) as opened:
        directory = Directory(opened, anew=True)
        found, documents = directory.count(), counted(len(opened.iris()), "document")
    note(f"Found {found:,} {'identity' if found == 1 else 'identities'} in {documents}.")


COMMANDS = {
    "list": list_entities,
    "show": show,
    "review": review,
    "merge": merge,
    "separate": separate,
    "link": link,
    "unlink": unlink,
    "rename": rename,
    "rebuild": rebuild,
}
