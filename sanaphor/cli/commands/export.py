from __future__ import annotations

import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sanaphor.cli import options
from sanaphor.cli.commands.entities import reading
from sanaphor.cli.output import Destination, check_outside_stores, counted, note, print_text

if TYPE_CHECKING:
    from rdflib import URIRef

    from sanaphor.corpus.directory import Directory

_OF_IDENTITIES = ("graphml", "gexf", "neo4j", "entities")
_RDF_IN_LINES = ("turtle", "trig", "ntriples", "nquads")
"""The syntaxes to which more triples can be appended."""


@options.with_groups()
def export(
    store: options.Store,
    names: Annotated[
        list[str] | None, Argument(metavar="DOCUMENT", help="IRIs or names; all, if none is given.")
    ] = None,
    *,
    writing: options.Writing,
    with_identities: Annotated[
        bool, Option("--with-identities", help="In Turtle, TriG, N-Triples or N-Quads, add the identities.")
    ] = False,
    graph_store: Annotated[
        str | None,
        Option(metavar="URL", help="Send the graphs to your own triple store, by the Graph Store protocol."),
    ] = None,
) -> None:
    """Write stored documents with their corrections, as Turtle or in another format.

    For the identities, give --to graphml or gexf (their graph), neo4j (a folder of import files) or
    entities (a table).
    """
    output = None if str(writing.output) == "-" else writing.output
    extension = output.suffix.lower().removeprefix(".") if output else ""
    format = (writing.to or "").lower() or (extension if extension in ("graphml", "gexf") else "")
    if graph_store and (writing.output or writing.to):
        raise ValueError("--graph-store sends RDF, and writes no file; leave out -o and --to")
    if names and (with_identities or format in _OF_IDENTITIES):
        raise ValueError("the identities are those of the whole store; name no documents")
    with reading(store) as directory:
        opened = directory.store
        if format in _OF_IDENTITIES:
            _export_identities(directory, format, output)
            return
        iris = list(dict.fromkeys(map(opened.find, names))) if names else opened.iris()
        if graph_store:
            _push(directory, store, iris, graph_store, writing, is_whole=not names)
        else:
            _export_documents(directory, iris, writing, output, with_identities)


def _export_documents(
    directory: Directory,
    iris: list[URIRef],
    writing: options.Writing,
    output: Path | None,
    with_identities: bool,
) -> None:
    from sanaphor.corpus.exports.documents import appended_rdf, with_corrections, with_tokens
    from sanaphor.formats.registry import output_format_of, writer_for
    from sanaphor.views.progress import tracked

    destination, documents = Destination(writing), with_corrections(directory.store, iris)
    format = entry.name if (entry := output_format_of(output, writing.to)) else ""
    if format in _RDF_IN_LINES:
        if output or not sys.stdout.isatty():
            documents = tracked(documents, "Exporting", [1] * len(iris))
        more = appended_rdf(directory, iris, format, with_identities=with_identities)
        _write(chain(writer_for(output, writing.to, nif=writing.nif)(documents), more), output)
    elif with_identities:
        raise ValueError(
            f"{format} cannot hold the identities; choose one of {', '.join(_RDF_IN_LINES)} with --to"
        )
    else:
        needs_words = format.startswith("conll")
        destination.send(
            map(with_tokens, documents) if needs_words else documents, "Exporting", [1] * len(iris)
        )


def _push(
    directory: Directory,
    store: Path,
    iris: list[URIRef],
    address: str,
    writing: options.Writing,
    *,
    is_whole: bool,
) -> None:
    """Send these documents. With the whole store go its identities, and what it has lost since is deleted."""
    from sanaphor.corpus.exports.documents import entity_triples, identity_triples
    from sanaphor.corpus.exports.graph_store import GraphStore, remember_sent, sent_before
    from sanaphor.store.changes.change import IDENTITIES
    from sanaphor.views.progress import tracked

    target, sending = GraphStore(address), set(map(str, iris))
    earlier = sent_before(record := store / "sent" / target.key)
    remember_sent(record, earlier | sending)
    for document in tracked(map(directory.store.get, iris), "Sending", [1] * len(iris)):
        target.send_document(document, writing.nif)
    summary = f"Sent {counted(len(iris), 'document')}{' and the identities' * is_whole} to {target.name}."
    if is_whole:
        target.send_graph(
            IDENTITIES.value, chain(identity_triples(directory), entity_triples(directory.store, iris))
        )
        if removed := earlier - sending:
            for iri in sorted(removed):
                target.delete_graph(iri)
            remember_sent(record, sending)
            summary += f" Deleted {len(removed):,} there that this store no longer has."
    note(summary)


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
    if output:
        count = directory.count()
        note(f"Wrote {count:,} {'identity' if count == 1 else 'identities'} to {output}.")


def _write(chunks: Iterable[str | bytes], output: Path | None) -> None:
    from sanaphor.compression import through_codec
    from sanaphor.files.writing import replacing
    from sanaphor.formats.registry import as_bytes

    if output is None:
        print_text(chunks)
        return
    check_outside_stores(output)
    with replacing(output) as file, through_codec(file, output, "wb") as stream:
        stream.writelines(as_bytes(chunks))
