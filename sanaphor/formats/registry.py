"""Finds the formats in this package, and chooses one by its name or by a file's extension."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import PurePath
from pkgutil import walk_packages

from sanaphor import formats
from sanaphor.compression import uncompressed_name
from sanaphor.document import Document
from sanaphor.formats.contract import Format, options_of
from sanaphor.rdf.writer import NifVersion

Writer = Callable[[Iterable[Document]], Iterator[str | bytes]]

# NIF comes first, so that Turtle is the default wherever a list of formats is offered.
_MODULES = [
    f"{formats.__name__}.nif",
    *(module.name for module in walk_packages(formats.__path__, f"{formats.__name__}.")),
]
_ALL: list[Format] = [
    entry
    for name in dict.fromkeys(_MODULES)
    if name != __name__
    for entry in getattr(import_module(name), "FORMATS", ())
]
FORMATS = [entry for entry in _ALL if not entry.by_name_only]
READABLE = [entry for entry in _ALL if entry.read]
WRITABLE = [entry for entry in _ALL if entry.write or entry.write_files]

# "Roe v. Wade" and "Apollo 1.5" have no extension; OntoNotes has ".v4_gold_conll".
_EXTENSION = re.compile(r"\.(?:v\d_)?([a-z]\w*|7z)$", re.ASCII)


def format_of(path: PurePath | None, name: str | None = None) -> Format | None:
    """Return the input format called `name`, or else that of the extension. A file with none is text."""
    return _find(READABLE, path, name)


def output_format_of(path: PurePath | None, name: str | None = None) -> Format | None:
    """Return the output format called `name`, or else that of the extension, or else Turtle."""
    return _find(WRITABLE, path, name) if path or name else WRITABLE[0]


def input_format(path: PurePath | None, name: str | None = None) -> Format:
    """Return the same as `format_of`, but raise ValueError if there is no such format."""
    if entry := format_of(path, name):
        return entry
    problem = f"there is no format {name!r}" if name else f"{path}: its extension names no known format"
    raise ValueError(f"{problem}; choose one with --from: {', '.join(f.name for f in READABLE)}")


def writer_for(
    path: PurePath | None, name: str | None = None, *, nif: NifVersion = "2.1", words: bool = False
) -> Writer:
    """Return the function that writes `output_format_of(path, name)`. Raises ValueError if there is none.

    With `words`, NIF and JSON hold the tokens that the front end found, and not only those that were given.
    """
    entry = output_format_of(path, name)
    if entry is None:
        problem = f"cannot write {name!r}" if name else f"{path}: its extension names no output format"
        choices = ", ".join(f"{f.name} (.{f.extensions[0]})" for f in WRITABLE)
        raise ValueError(f"{problem}; choose one with --to: {choices}")
    if entry.write is None:
        raise ValueError(f"{entry.name} is several files; name a folder, as in -o out --to {entry.name}")
    if nif not in ("2.0", "2.1"):
        raise ValueError(f"there is no NIF {nif!r}; choose '2.0' or '2.1'")
    write = partial(entry.write, **options_of(entry.write, nif=nif))
    return (lambda documents: write(map(with_words, documents))) if words else write


def with_words(document: Document) -> Document:
    """Return the document with its tokens marked to be written and stored."""
    source = document.token_source or "sanaphor"
    return replace(document, token_source=source) if document.tokens else document


def as_bytes(chunks: Iterable[str | bytes]) -> Iterator[bytes]:
    """Encode what a writer yields as UTF-8, unless it is bytes already."""
    return (chunk.encode() if isinstance(chunk, str) else chunk for chunk in chunks)


def _find(entries: list[Format], path: PurePath | None, name: str | None) -> Format | None:
    if name or not path:
        extension = re.sub(r"[-/ ]", "", (name or "").lower())
        if named := next((entry for entry in entries if entry.name == extension), None):
            return named
    else:
        found = _EXTENSION.search(uncompressed_name(path).lower())
        extension = found[1] if found else ""
    return next(
        (entry for entry in entries if extension in entry.extensions and not entry.by_name_only), None
    )
