"""`Format`: everything that the files, the command line and the server know about a file format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from sanaphor.document import Document

Companion = Callable[[str], str | None]
"""Takes one of `Format.companions`, and returns the text of that file, or None if it is missing."""
Attachment = Callable[..., Iterator[Document]]
"""Takes the name, bytes and perhaps encoding of a file inside this one, and reads it by its extension."""
Decode = Callable[[bytes, str | None], str]
"""Takes bytes, and the encoding that they are said to have. With None, it is the one that the user gave."""
Report = Callable[[str], object]
"""Takes the description of a problem."""

LARGEST_FILE = 4 * 10**9
LARGEST_TEXT_FILE = 20 * 10**6
"""For a file that is one text. No character takes more than four bytes, so this holds the longest allowed."""


class UnparsedPage(Protocol):
    """A page of a dump. Parsing is slow, so it is left to the worker that annotates the page."""

    @property
    def title(self) -> str: ...

    def parse(self) -> Document | None: ...


class OutputFile(NamedTuple):
    name: str
    content: str | bytes
    may_replace: bool = True
    """If false, an existing file with other content is an error."""


@dataclass(frozen=True, slots=True)
class Format:
    """A file format. docs/extending.md shows how to add one, and lists the options of its functions."""

    name: str
    """What `--from` and `--to` call it."""
    extensions: tuple[str, ...]
    """The extensions that select it, without their dots."""
    read: Callable[..., Iterator[Any]] | None = None
    """Takes a file's content and yields its documents. Raises ValueError if the content is malformed."""
    write: Callable[..., Iterator[str | bytes]] | None = None
    """Takes documents and yields the parts of a file, as text or as bytes."""
    _: KW_ONLY
    media_types: tuple[str, ...] = ()
    """What HTTP calls it. With none, it is text/x-NAME."""
    content: Literal["text", "bytes", "dump"] = "text"
    """What `read` takes. For a dump it takes an open file of any size, and yields `UnparsedPage`s."""
    recognizes: Callable[[Path], bool] | None = None
    """Tells by a file's content that it has this format, whatever its extension says, unless ".txt"."""
    companions: tuple[str, ...] = ()
    """The paths of the other files that make up the one document. "{}" stands for this file's stem."""
    ignores: tuple[str, ...] = ()
    """Patterns for the neighbours of such a file that are not documents, such as "*.conf" or "{}.txt"."""
    write_files: Callable[[Iterable[Document], str | None], Iterable[OutputFile]] | None = None
    """Writes several files. Takes the documents, and the file name that the user gave: None for a folder."""
    by_name_only: bool = False
    """If true, no extension or media type selects it, and the web page does not offer it."""
    largest: int = LARGEST_FILE
    """A file or pipe with more bytes is refused."""
    declared_encoding: Callable[[bytes], str | None] | None = None
    """Returns the encoding that a file says it has."""
    survey: Callable[..., Iterator[tuple[Any, Any]]] | None = None
    """Yields keys and values for a file's content. `read` gets each key's least value in all the inputs."""

    def parse(self, content: object, **options: object) -> Iterator[Any]:
        """Call `read` with the content, and with those options that it has a parameter for."""
        assert self.read
        return self.read(content, **options_of(self.read, **options))


def leave_out_or_raise(problem: str, leave_out: Report | None) -> None:
    """Report a bad part of a file, such as a row, to `leave_out`. If that is None, raise ValueError."""
    if leave_out is None:
        raise ValueError(problem) from None
    leave_out(problem)


def start_of_bare_file(path: Path) -> bytes:
    """Return the first bytes of a file that has no extension, for `Format.recognizes`. Another gives none."""
    if path.suffix or not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(1024)


def ignore(problem: str) -> None:
    """Take a warning that nobody asked for. It is the default of a reader's `warn`."""


_signature = cache(signature)


def options_of(function: Callable[..., object], **options: object) -> dict[str, object]:
    """Return those options that the function has a parameter for."""
    return {name: value for name, value in options.items() if name in _signature(function).parameters}
