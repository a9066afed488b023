"""Finds the formats in this package, and chooses one by its name or by a file's extension."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from pathlib import PurePath
from pkgutil import walk_packages

from sanaphor import formats
from sanaphor.compression import uncompressed_name
from sanaphor.document import Document
from sanaphor.formats.contract import Format, options_of
from sanaphor.rdf.writer import NifVersion

Writer = Callable[[Iterable[Document]], Iterator[str | bytes]]

FORMATS: list[Format]
"""The formats that an extension or a media type selects. Like the next two, it is made at its first use."""
READABLE: list[Format]
WRITABLE: list[Format]
_LISTS: dict[str, Callable[[Format], object]] = {
    "FORMATS": lambda entry: not entry.by_name_only,
    "READABLE": lambda entry: entry.read,
    "WRITABLE": lambda entry: entry.write or entry.write_files,
}
# NIF comes first, so that Turtle is the default wherever a list of formats is offered.
_USUAL_MODULES = (f"{formats.__name__}.nif", f"{formats.__name__}.text")

# "Roe v. Wade" and "Apollo 1.5" have no extension; OntoNotes has ".v4_gold_conll".
_EXTENSION = re.compile(r"\.(?:v\d_)?([a-z]\w*|7z)$", re.ASCII)


def __getattr__(name: str) -> list[Format]:
    if name not in _LISTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return list(_listed(name))


def _listed(name: str) -> Iterator[Format]:
    """Yield the formats of a list. The usual ones come before the other modules are even imported."""
    yield from filter(_LISTS[name], _formats_in(_USUAL_MODULES))
    yield from filter(_LISTS[name], _other_formats())


@cache
def _other_formats() -> list[Format]:
    found = (module.name for module in walk_packages(formats.__path__, f"{formats.__name__}."))
    return _formats_in(tuple(name for name in found if name not in (__name__, *_USUAL_MODULES)))


@cache
def _formats_in(modules: tuple[str, ...]) -> list[Format]:
    return [entry for name in modules for entry in getattr(import_module(name), "FORMATS", ())]


def format_of(path: PurePath | None, name: str | None = None) -> Format | None:
    """Return the input format called `name`, or else that of the extension. A file with none is text."""
    return _find("READABLE", path, name)


def output_format_of(path: PurePath | None, name: str | None = None) -> Format | None:
    """Return the output format called `name`, or else that of the extension, or else Turtle."""
    return _find("WRITABLE", path, name) if path or name else next(_listed("WRITABLE"))


def input_format(path: PurePath | None, name: str | None = None) -> Format:
    """Return the same as `format_of`, but raise ValueError if there is no such format."""
    if entry := format_of(path, name):
        return entry
    problem = f"there is no format {name!r}" if name else f"{path}: its extension names no known format"
    raise ValueError(f"{problem}; choose one with --from: {', '.join(f.name for f in _listed('READABLE'))}")


def writer_for(
    path: PurePath | None, name: str | None = None, *, nif: NifVersion = "2.1", words: bool = False
) -> Writer:
    """Return the function that writes `output_format_of(path, name)`. Raises ValueError if there is none.

    With `words`, NIF and JSON hold the tokens that the front end found, and not only those that were given.
    """
    entry = output_format_of(path, name)
    if entry is None:
        problem = f"cannot write {name!r}" if name else f"{path}: its extension names no output format"
        choices = ", ".join(f"{f.name} (.{f.extensions[0]})" for f in _listed("WRITABLE"))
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


def _find(listing: str, path: PurePath | None, name: str | None) -> Format | None:
    if name or not path:
        extension = re.sub(r"[-/ ]", "", (name or "").lower())
        if named := next((entry for entry in _listed(listing) if entry.name == extension), None):
            return named
    else:
        found = _EXTENSION.search(uncompressed_name(path).lower())
        extension = found[1] if found else ""
    return next(
        (entry for entry in _listed(listing) if extension in entry.extensions and not entry.by_name_only),
        None,
    )
