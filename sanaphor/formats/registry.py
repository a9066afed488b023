"""The formats, by name and by extension. A new format is a module, and a row here."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from pyoxigraph import RdfFormat

from sanaphor.compression import uncompressed_name
from sanaphor.document import Document
from sanaphor.formats import brat, corenlp, html_page, mediawiki, mmax2, nif, resolved, text
from sanaphor.formats.conll import conll2012, conllu, conllu_writer
from sanaphor.formats.json import jsonl, main_concept
from sanaphor.formats.tables import csv_table, mention_csv
from sanaphor.formats.tables.rows import Columns
from sanaphor.rdf.spans import OnBadSpan
from sanaphor.rdf.writer import NifVersion
from sanaphor.views import html

Reader = Callable[[str, OnBadSpan | None], Iterator[Document]]
Writer = Callable[[Iterable[Document]], Iterator[str]]


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    read: Callable[..., Iterator[Document]] | None = None
    write: Callable[..., Iterator[str]] | None = None
    options: tuple[str, ...] = ()
    """The keywords that its reader or its writer takes, of those that `reader_for` and `writer_for` know."""


def _nif(name: str, extensions: tuple[str, ...], syntax: RdfFormat, write: Writer) -> Format:
    return Format(name, extensions, partial(nif.read, syntax=syntax), write, ("on_bad_span", "nif"))


BRAT = Format("brat", ("ann",), brat.read, brat.write, ("on_bad_span", "beside"))
DUMP = Format("mediawiki", (), mediawiki.read_export)
MMAX2 = Format("mmax2", ("mmax",), mmax2.read, None, ("stem", "part"))
FORMATS = (
    Format("text", ("", "txt", "text", "md"), text.read),
    _nif("turtle", ("ttl",), RdfFormat.TURTLE, nif.write_turtle),
    # Turtle holds N-Triples, and allows what some tools put in such files besides.
    _nif("ntriples", ("nt",), RdfFormat.TURTLE, nif.write_ntriples),
    _nif("nquads", ("nq",), RdfFormat.N_QUADS, nif.write_nquads),
    _nif("trig", ("trig",), RdfFormat.TRIG, nif.write_trig),
    _nif("jsonld", ("jsonld",), RdfFormat.JSON_LD, nif.write_jsonld),
    _nif("rdfxml", ("rdf",), RdfFormat.RDF_XML, nif.write_rdfxml),
    Format("conll", ("conll", "gold_conll", "auto_conll"), conll2012.read, conll2012.write),
    Format("conllu", ("conllu",), conllu.read, conllu_writer.write),
    Format("jsonl", ("jsonl", "ndjson"), jsonl.read, jsonl.write_lines, ("columns",)),
    Format("json", ("json",), jsonl.read, jsonl.write_array, ("columns",)),
    Format("csv", ("csv",), csv_table.read, mention_csv.write, ("columns",)),
    Format("tsv", ("tsv",), csv_table.read, None, ("columns",)),
    Format("html", ("html", "htm", "xhtml"), html_page.read, html.page),
    Format("corenlp", ("xml",), corenlp.read),
    BRAT,
    MMAX2,
    Format("wikitext", ("wiki", "wikitext"), mediawiki.read_wikitext, None, ("stem",)),
    DUMP,
    Format("resolved", ("txt",), None, resolved.write),
)
# Apart from the others, which can be written of any text.
_CONCEPTS = Format("concepts", ("jsonl",), None, main_concept.write)
_READ = [entry for entry in FORMATS if entry.read]
_WRITTEN = [entry for entry in (*FORMATS, _CONCEPTS) if entry.write]

# "Roe v. Wade" and "Apollo 1.5" have no extension; OntoNotes has ".v4_gold_conll".
_EXTENSION = re.compile(r"\.(?:v\d_)?([a-z]\w*|7z)$", re.ASCII)


def format_of(path: PurePath, name: str | None = None) -> Format | None:
    """The input format called `name`, or else the one that the extension names. A file with none is text."""
    return _find(_READ, path, name)


def output_format_of(path: PurePath | None, name: str | None = None) -> Format | None:
    """The output format called `name`, or else the one that the extension names, or else Turtle."""
    return _find(_WRITTEN, path, name) if path or name else _find(_WRITTEN, None, "turtle")


def reader_for(
    path: PurePath,
    name: str | None = None,
    *,
    columns: Columns | None = None,
    beside: Callable[[], Document] | None = None,
    stem: str = "",
    part: mmax2.Part | None = None,
) -> Reader:
    """The reader of the format called `name`, or else of the file's. Raises ValueError if there is none.

    It opens no file: brat's text comes from `beside`, and an MMAX2 project's files from `part`.
    `stem` is the file's name without its extensions.
    """
    entry = format_of(path, name)
    if entry is None or (read := entry.read) is None:
        problem = f"there is no format {name!r}" if name else f"{path}: its extension names no known format"
        raise ValueError(f"{problem}; choose one with --from: {', '.join(f.name for f in _READ)}")
    return lambda content, on_bad_span: read(
        content,
        **_taken(entry, on_bad_span=on_bad_span, columns=columns, beside=beside, stem=stem, part=part),
    )


def writer_for(
    path: PurePath | None, name: str | None = None, *, nif: NifVersion = "2.1", words: bool = False
) -> Writer:
    """The writer of the format called `name`, or else of the file's, or else of Turtle.

    With `words`, NIF and JSON hold the tokens that the front end found, and not only those that were given.
    """
    entry = output_format_of(path, name)
    if entry is None or entry.write is None:
        problem = f"cannot write {name!r}" if name else f"{path}: its extension names no output format"
        choices = ", ".join(f"{f.name} (.{f.extensions[0]})" for f in _WRITTEN)
        raise ValueError(f"{problem}; choose one with --to: {choices}")
    if nif not in ("2.0", "2.1"):
        raise ValueError(f"there is no NIF {nif!r}; choose '2.0' or '2.1'")
    write = entry.write if nif == "2.1" else partial(entry.write, **_taken(entry, nif=nif))
    return (lambda documents: write(map(with_words, documents))) if words else write


def with_words(document: Document) -> Document:
    """Mark the document's tokens as ones to keep."""
    return (
        replace(document, token_source=document.token_source or "sanaphor") if document.tokens else document
    )


def _taken(entry: Format, **options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value and name in entry.options}


def _find(entries: list[Format], path: PurePath | None, name: str | None) -> Format | None:
    if name or not path:
        name = re.sub(r"[-/ ]", "", (name or "").lower())
        return next((entry for entry in entries if name in (entry.name, *entry.extensions)), None)
    found = _EXTENSION.search(uncompressed_name(path).lower())
    return next((entry for entry in entries if (found[1] if found else "") in entry.extensions), None)
