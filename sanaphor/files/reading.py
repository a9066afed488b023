"""Reads documents from files, folders and standard input, and gives each an IRI of its own."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import cast

from rdflib import URIRef

from sanaphor.compression import through_codec
from sanaphor.document import Document
from sanaphor.files.contents import is_pipe
from sanaphor.files.decoding import codec_named
from sanaphor.files.language import is_foreign
from sanaphor.files.parsing import Parser
from sanaphor.files.sources import STANDARD_STREAM, Source, find_sources
from sanaphor.formats.contract import Report, UnparsedPage
from sanaphor.formats.tables.rows import Columns
from sanaphor.rdf.iris import DEFAULT_BASE, check_iri, hashed_iri, named_iri
from sanaphor.rdf.spans import OnBadSpan
from sanaphor.wikipedia.prose import NoArticle
from sanaphor.wikipedia.titles import article_title

Piece = Document | UnparsedPage

_CONLL_ID = re.compile(r"\((.*)\); part \d+")
_log = logging.getLogger(__name__)


def read(
    *paths: str | PathLike[str],
    format: str | None = None,
    encoding: str | None = None,
    base: str | None = None,
    text_column: str = "text",
    id_column: str | None = None,
    on_bad_span: OnBadSpan | None = None,
    strict: bool = False,
    warn: Report | None = None,
) -> Iterator[Document]:
    """Yield the documents of files and folders, in the format named or else by each file's extension.

    Raises OSError for a named file that cannot be read, and ValueError, with its name, for a malformed one.
    A bad file in a folder, and a bad row among good ones, is left out with a warning, unless `strict`.
    Warnings are logged, or else given to `warn`.
    Given `on_bad_span`, a span that misses its text is left out, and described to that function instead.

    >>> sanaphor.write(sanaphor.Document("Ada sang."), "ada.jsonl")
    >>> [document.text for document in sanaphor.read("ada.jsonl")]
    ['Ada sang.']
    """
    options = format, encoding, base, text_column, id_column, on_bad_span
    return iter(Inputs(map(Path, paths), *options, strict=strict, warn=warn, expects_english=True))


@dataclass
class Inputs:
    """The documents of some files and folders. Each iteration reads them again, one file at a time."""

    paths: Iterable[Path]
    format: str | None = None
    encoding: str | None = None
    base: str | None = None
    text_column: str = "text"
    id_column: str | None = None
    on_bad_span: OnBadSpan | None = None
    title: str | None = None
    titles_from_id: bool = False
    _: KW_ONLY
    strict: bool = True
    """If false, a bad file in a folder, or a bad row among good ones, is noted in `left_out`."""
    warn: Report | None = None
    expects_english: bool = False

    def __post_init__(self) -> None:
        self._base = DEFAULT_BASE if self.base is None else self.base
        check_iri(self._base)
        codec_named(self.encoding or "utf-8")
        self.left_out: dict[Path, list[str]] = {}
        """The problems of each file that was not read whole."""
        self._warned: set[str] = set()
        self.sources = find_sources(self.paths, self.format, self._warn, self._leave_out_unlisted)
        if self.title is not None and not self.title.strip():
            raise ValueError("--title is blank; give the article's title")
        if self.title is not None and (self.titles_from_id or self.has_dump):
            raise ValueError("--title takes the title of one article; give it no dump and no --titles-from")
        columns = Columns(self.text_column, self.id_column)
        self._parser = Parser(self.sources, self.encoding, columns, self.on_bad_span)
        self._holders: dict[URIRef | None, Source] = {}

    @property
    def files(self) -> list[Path]:
        return [source.path for source in self.sources if source.path != STANDARD_STREAM]

    @property
    def has_dump(self) -> bool:
        """Whether any input is a dump, which is too long to be read twice."""
        return any(source.format.content == "dump" for source in self.sources)

    def __iter__(self) -> Iterator[Document]:
        return filter(None, (p if isinstance(p, Document) else p.parse() for p in self.pieces()))

    def pieces(self, on_position: Callable[[int], object] = lambda _: None) -> Iterator[Piece]:
        """Yield documents and unparsed pages, and call `on_position` with the number of bytes read so far."""
        position, is_empty = 0, True
        for source in self.sources:
            is_dump = source.format.content == "dump"
            for piece in self._pages(source, position, on_position) if is_dump else self.documents_of(source):
                is_empty = False
                yield piece
            on_position(position := position + source.size)
        if is_empty:
            self.check_nothing_is_left_out()

    def check_nothing_is_left_out(self) -> None:
        """Call this when the inputs gave no document. Raises ValueError if that is due to their problems."""
        if problems := next(iter(self.left_out.values()), None):
            raise ValueError(f"nothing could be read: {problems[0]}")

    def documents_of(self, source: Source) -> Iterator[Document]:
        """Yield the documents of one file that is no dump. A file in a folder gives all of them, or none."""
        documents = self._documents(source)
        if source.in_folder and not self.strict:
            try:
                documents = iter(list(documents))
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error.__cause__
                self._leave_out(source.path, f"{source}: {cause or error}")
                return
        for document in documents:
            try:
                self.claim(document.iri, source)
            except ValueError as error:
                self.refuse(source, error)
                continue
            if self.title and len(self._holders) > 1:
                raise ValueError("--title names one document, and there are more; use --titles-from id")
            yield self._titled(document, source)

    def claim(self, iri: URIRef | None, source: Source) -> None:
        """Note that this file holds the document. Raises ValueError if another does too."""
        if (first := self._holders.setdefault(iri, source)) != source:
            raise ValueError(f"{first} and {source} both hold <{iri}>; give only one of them")

    def refuse(self, source: Source, error: ValueError, *, is_among_good: bool = False) -> None:
        """Leave out a document that was read and cannot be used, or raise the error if it is needed."""
        if self.strict or not (source.in_folder or is_among_good):
            raise error
        self._leave_out(source.path, str(error))

    def digest(self, source: Source) -> str | None:
        """Return a string that changes if the file or the way to read it does. None if it cannot be read."""
        how = self._base, source.name, source.format.name, self.encoding, self.text_column, self.id_column
        try:
            return repr((self._parser.digest(source), *how, self.title, self.titles_from_id))
        except (OSError, ValueError):
            return None

    def drain_pipes(self) -> None:
        """Read the pipes now, so that the commands that feed them can end and release their stores."""
        for source in self.sources:
            if source.format.content != "dump" and not source.size and is_pipe(source.path):
                try:
                    self._parser.digest(source)
                except ValueError as error:
                    raise ValueError(f"{source}: {error}") from None

    def _pages(self, source: Source, before: int, on_position: Callable[[int], object]) -> Iterator[Piece]:
        with ExitStack() as stack:
            is_piped = source.path == STANDARD_STREAM
            file = sys.stdin.buffer if is_piped else stack.enter_context(source.path.open("rb"))
            plain = stack.enter_context(through_codec(cast(BufferedIOBase, file), source.path, "rb"))
            leave_out = self._warn if self.strict else partial(self._leave_out, source.path)
            for page in source.format.parse(plain, name=str(source), leave_out=leave_out):
                on_position(before + (file.tell() if file.seekable() else 0))
                yield page

    def _titled(self, document: Document, source: Source) -> Document:
        title = self.title
        if self.titles_from_id and not document.title:
            title = _CONLL_ID.sub(r"\1", document.id) or source.stem
            if not title:
                raise ValueError(f"{source} has no id and no name to take a title from; use --title")
        return replace(document, title=article_title(title) or title) if title else document

    def _documents(self, source: Source) -> Iterator[Document]:
        uses: Counter[URIRef] = Counter()
        bad_parts: list[str] = []
        foreign: list[str] = []
        warn = partial(self._warn_of, source)
        try:
            for document in self._parser.documents(source, warn, None if self.strict else bad_parts.append):
                iri = document.iri or self._iri(document, source)
                uses[iri] += 1
                if self.expects_english and not document.versions and is_foreign(document.text):
                    foreign.append(document.id)
                yield replace(document, iri=iri if uses[iri] == 1 else URIRef(f"{iri}~{uses[iri]}"))
        except NoArticle as reason:
            warn(f"skipped, since {reason}")
        except ValueError as error:
            # Where no row is good, the first bad one says why.
            cause = ValueError(bad_parts[0]) if bad_parts and not uses else error
            raise ValueError(f"{source}: {cause}") from cause
        except MemoryError:
            raise ValueError(f"{source}: it does not fit in memory; split it") from None
        for problem in bad_parts:
            self._leave_out(source.path, f"{source}: {problem}")
        if foreign:
            which = f" in {len(foreign):,} of its documents, first in {foreign[0]}" * (uses.total() > 1)
            warn(f"the text seems not to be English{which}; expect wrong results, or translate it first")

    def _leave_out_unlisted(self, path: Path, cause: str) -> None:
        if self.strict:
            self._warn(f"{path}: skipped, since {cause}")
        else:
            self._leave_out(path, f"{path}: {cause}")

    def _leave_out(self, path: Path, problem: str) -> None:
        self.left_out.setdefault(path, []).append(problem)
        self._warn(f"left out: {problem}")

    def _warn_of(self, source: Source, problem: str) -> None:
        self._warn(f"{source}: {problem}")

    def _warn(self, message: str) -> None:
        """Give a warning only once, however often the inputs are read."""
        if message not in self._warned:
            self._warned.add(message)
            (self.warn or partial(_log.warning, "%s"))(message)

    def _iri(self, document: Document, source: Source) -> URIRef:
        # A file with companions holds one document, whose id only repeats the file's name.
        name = "/".join(filter(None, (source.name, "" if source.format.companions else document.id)))
        return named_iri(name, self._base) if name else hashed_iri(document.text, self._base)
