"""The formats, by name and by extension. A new format is a module, and a row here."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from sanaphor.document import Document
from sanaphor.formats import conll, conllu, nif, text
from sanaphor.formats.compression import uncompressed_name
from sanaphor.rdf.reader import OnBadSpan

Reader = Callable[[str, OnBadSpan | None], Iterator[Document]]
Writer = Callable[[Iterable[Document]], Iterator[str]]


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    extensions: tuple[str, ...]
    read: Reader
    write: Writer | None = None


def _without_anchors(read: Callable[[str], Iterator[Document]]) -> Reader:
    """Adapt the reader of a format whose spans cannot disagree with its text."""
    return lambda content, _on_bad_span: read(content)


FORMATS = (
    Format("text", ("", "txt", "text", "md"), _without_anchors(text.read)),
    Format("turtle", ("ttl",), nif.read, nif.write_turtle),
    Format("ntriples", ("nt",), nif.read, nif.write_ntriples),
    Format("conll", ("conll", "gold_conll", "auto_conll"), _without_anchors(conll.read), conll.write),
    Format("conllu", ("conllu",), _without_anchors(conllu.read)),
)

# "Roe v. Wade" and "Apollo 1.5" have no extension; OntoNotes has ".v4_gold_conll".
_EXTENSION = re.compile(r"\.(?:v\d_)?([a-z]\w*|7z)$", re.ASCII)


def format_of(path: PurePath) -> Format | None:
    """The format that the file's extension names. A file with none is text."""
    found = _EXTENSION.search(uncompressed_name(path).lower())
    extension = found[1] if found else ""
    return next((entry for entry in FORMATS if extension in entry.extensions), None)


def reader_for(path: PurePath, name: str | None = None) -> Reader:
    """The reader of the format called `name`, or else of the file's. Raises ValueError if there is none."""
    entry = _named(name) if name else format_of(path)
    if entry is None:
        problem = f"there is no format {name!r}" if name else f"{path}: its extension names no known format"
        raise ValueError(f"{problem}; choose one with --from: {', '.join(f.name for f in FORMATS)}")
    return entry.read


def writer_for(path: PurePath | None, name: str | None = None) -> Writer:
    """The writer of the format called `name`, or else of the file's, or else of Turtle."""
    entry = format_of(path) if path and not name else _named(name or "turtle")
    if entry is None or entry.write is None:
        problem = f"cannot write {name!r}" if name else f"{path}: its extension names no output format"
        choices = ", ".join(f"{f.name} (.{f.extensions[0]})" for f in FORMATS if f.write)
        raise ValueError(f"{problem}; choose one with --to: {choices}")
    return entry.write


def _named(name: str) -> Format | None:
    return next((entry for entry in FORMATS if name.lower() in (entry.name, *entry.extensions)), None)
