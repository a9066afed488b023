from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.entities import reading
from sanaphor.cli.output import Destination, check_outside_stores, counted, note, print_text

if TYPE_CHECKING:
    from sanaphor.corpus.directory import Directory

_OF_IDENTITIES = ("graphml", "gexf", "neo4j", "entities")


@options.with_groups()
def export(
    store: options.Store,
    names: Annotated[
        list[str] | None, Argument(metavar="DOCUMENT", help="IRIs or names; all, if none is given.")
    ] = None,
    *,
    writing: options.Writing,
    graph_store: Annotated[
        str | None,
        Option(metavar="URL", help="Send the graphs to your own triple store, by the Graph Store protocol."),
    ] = None,
) -> None:
    """Write stored documents with their corrections, as Turtle or in another format.

    For the identities, give --to graphml or gexf (their graph), neo4j (a folder of import files) or
    entities (a table).
    """
    from sanaphor.corpus.exports.documents import with_corrections, with_tokens
    from sanaphor.formats.registry import output_format_of
    from sanaphor.views.progress import tracked

    output = None if str(writing.output) == "-" else writing.output
    extension = output.suffix.lower().removeprefix(".") if output else ""
    format = (writing.to or "").lower() or (extension if extension in ("graphml", "gexf") else "")
    if graph_store and (writing.output or writing.to):
        raise ValueError("--graph-store sends RDF, and writes no file; leave out -o and --to")
    if format in _OF_IDENTITIES and names:
        raise ValueError(f"{format} holds the identities of the whole store; name no documents")
    destination = None if graph_store or format in _OF_IDENTITIES else Destination(writing)
    with reading(store) as directory:
        opened = directory.store
        if format in _OF_IDENTITIES:
            _export_identities(directory, format, output)
            return
        iris = list(dict.fromkeys(map(opened.find, names))) if names else opened.iris()
        if destination:
            documents = with_corrections(opened, iris)
            entry = output_format_of(output, writing.to)
            needs_words = entry and entry.name.startswith("conll")
            destination.send(
                map(with_tokens, documents) if needs_words else documents, "Exporting", [1] * len(iris)
            )
            return
        from sanaphor.corpus.exports.graph_store import GraphStore

        target = GraphStore(graph_store or "")
        for iri in tracked(iris, "Sending", [1] * len(iris)):
            target.send_document(opened.get(iri), writing.nif)
        if not names:
            target.send_identities(directory)
        note(
            f"Sent {counted(len(iris), 'document')}{'' if names else ' and the identities'} to {target.name}."
        )


def _export_identities(directory: Directory, format: str, output: Path | None) -> None:
    from sanaphor.corpus.exports import graphs

    if format == "neo4j":
        if output is None:
            raise ValueError("neo4j is several files; name a folder, as in -o import --to neo4j")
        check_outside_stores(output / "file")
        output.mkdir(exist_ok=True)
        for name, lines in graphs.as_neo4j_files(directory).items():
            _write(lines, output / name)
    elif format == "entities":
        is_json = output and output.suffix.lower() == ".json"
        _write((graphs.as_json if is_json else graphs.as_csv)(directory.ranked()), output)
    else:
        _write([graphs.as_graph_file(directory, format).decode()], output)


def _write(chunks: Iterable[str], output: Path | None) -> None:
    from sanaphor.compression import through_codec
    from sanaphor.files.writing import replacing

    if output is None:
        print_text(chunks)
        return
    check_outside_stores(output)
    with replacing(output) as file, through_codec(file, output, "wb") as stream:
        stream.writelines(chunk.encode() for chunk in chunks)
