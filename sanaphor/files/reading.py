"""Reads documents from files, folders and standard input, and gives each an IRI of its own."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedIOBase
from os import PathLike
from pathlib import Path, PurePath
from typing import cast

from rdflib import URIRef

from sanaphor.compression import through_codec, unpacked
from sanaphor.document import Document
from sanaphor.files.decoding import decode
from sanaphor.files.sources import STANDARD_STREAM, Source, companion_path, find_sources
from sanaphor.formats.contract import Format, UnparsedPage
from sanaphor.formats.registry import format_of
from sanaphor.formats.tables.rows import Columns
from sanaphor.rdf.iris import DEFAULT_BASE, check_iri, hashed_iri, named_iri
from sanaphor.rdf.spans import OnBadSpan
from sanaphor.wikipedia.prose import NoArticle
from sanaphor.wikipedia.titles import article_title

Piece = Document | UnparsedPage

_MOST_GIGABYTES = 4
_DEEPEST_ATTACHMENT = 8
_CONLL_ID = re.compile(r"\((.*)\); part \d+")
_log = logging.getLogger(__name__)


def read(
    *paths: str | PathLike[str],
    format: str | None = None,
    encoding: str = "utf-8",
    base: str | None = None,
    text_column: str = "text",
    id_column: str | None = None,
    on_bad_span: OnBadSpan | None = None,
) -> Iterator[Document]:
    """Yield the documents of files and folders, in the format named or else by each file's extension.

    Raises OSError for a file that cannot be read, and ValueError, with its name, for one that is malformed.
    Given `on_bad_span`, a span that misses its text is left out, and described to that function instead.

    >>> sanaphor.write(sanaphor.Document("Ada sang."), "ada.jsonl")
    >>> [document.text for document in sanaphor.read("ada.jsonl")]
    ['Ada sang.']
    """
    return iter(Inputs(map(Path, paths), format, encoding, base, text_column, id_column, on_bad_span))


@dataclass
class Inputs:
    """The documents of some files and folders. Each iteration reads them again, one file at a time."""

    paths: Iterable[Path]
    format: str | None = None
    encoding: str = "utf-8"
    base: str | None = None
    text_column: str = "text"
    id_column: str | None = None
    on_bad_span: OnBadSpan | None = None
    title: str | None = None
    titles_from_id: bool = False

    def __post_init__(self) -> None:
        self._base = DEFAULT_BASE if self.base is None else self.base
        check_iri(self._base)
        self._sources = find_sources(self.paths, self.format)
        if self.title is not None and not self.title.strip():
            raise ValueError("--title is blank; give the article's title")
        if self.title is not None and (self.titles_from_id or self.has_dump):
            raise ValueError("--title takes the title of one article; give it no dump and no --titles-from")
        self._warned: set[tuple[Source, str]] = set()
        self._streams: dict[Path, bytes] = {}

    @property
    def files(self) -> list[Path]:
        return [source.path for source in self._sources if source.path != STANDARD_STREAM]

    @property
    def has_dump(self) -> bool:
        """Whether any input is a dump, which is too long to be read twice."""
        return any(source.format.content == "dump" for source in self._sources)

    def __iter__(self) -> Iterator[Document]:
        return filter(None, (p if isinstance(p, Document) else p.parse() for p in self.pieces()))

    def pieces(self, on_position: Callable[[int], object] = lambda _: None) -> Iterator[Piece]:
        """Yield documents and unparsed pages, and call `on_position` with the number of bytes read so far."""
        seen: dict[URIRef | None, Source] = {}
        position = 0
        for source in self._sources:
            if source.format.content == "dump":
                yield from self._pages(source, position, on_position)
                position += _size(source)
                continue
            for document in self._documents(source):
                if (first := seen.setdefault(document.iri, source)) != source:
                    raise ValueError(
                        f"{first} and {source} both hold <{document.iri}>; give only one of them"
                    )
                if self.title and len(seen) > 1:
                    raise ValueError("--title names one document, and there are more; use --titles-from id")
                yield self._titled(document, source)
            position += _size(source)
            on_position(position)

    def _pages(self, source: Source, before: int, on_position: Callable[[int], object]) -> Iterator[Piece]:
        with ExitStack() as stack:
            is_piped = source.path == STANDARD_STREAM
            file = sys.stdin.buffer if is_piped else stack.enter_context(source.path.open("rb"))
            plain = stack.enter_context(through_codec(cast(BufferedIOBase, file), source.path, "rb"))
            for page in source.format.parse(plain, name=str(source)):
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
        blanks = 0
        try:
            content = self._content(source.format, self._bytes(source.path))
            for document in self._parse(source, source.format, content, source.stem):
                iri = document.iri or self._iri(document, source)
                uses[iri] += 1
                blanks += not document.text.strip()
                yield replace(document, iri=iri if uses[iri] == 1 else URIRef(f"{iri}~{uses[iri]}"))
        except NoArticle as reason:
            self._warn(source, f": skipped, since {reason}")
            return
        except ValueError as error:
            raise ValueError(f"{source}: {error}") from error
        except MemoryError:
            raise ValueError(f"{source}: it does not fit in memory; split it") from None
        if not uses and content.strip():
            raise ValueError(
                f"{source}: it holds no document in this format; add one, or name the format with --from"
            )
        if not uses:
            self._warn(source, " is empty")
        elif blanks and content.strip():
            self._warn(source, f": there is no text in {blanks:,} of its {uses.total():,} documents")

    def _content(self, format: Format, raw: bytes) -> str | bytes:
        return decode(raw, self.encoding) if format.content == "text" else raw

    def _parse(
        self, source: Source, format: Format, content: str | bytes, stem: str, depth: int = 0
    ) -> Iterator[Document]:
        return format.parse(
            content,
            stem=stem,
            columns=Columns(self.text_column, self.id_column),
            on_bad_span=self.on_bad_span,
            companion=lambda pattern: None if depth else self._companion(source, pattern),
            attachment=partial(self._attachment, source, depth + 1),
        )

    def _attachment(self, source: Source, depth: int, name: str, raw: bytes) -> Iterator[Document]:
        if depth > _DEEPEST_ATTACHMENT:
            raise ValueError(f"its attachments are nested more than {_DEEPEST_ATTACHMENT} deep; unpack them")
        if (format := format_of(path := PurePath(name))) is None:
            self._warn(source, f": {name} is skipped, since its extension names no known format")
            return
        try:
            content = self._content(format, unpacked(raw, path))
            for document in self._parse(source, format, content, path.stem, depth):
                yield replace(document, id="/".join(filter(None, (name, document.id))))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def _warn(self, source: Source, problem: str) -> None:
        """Log a warning only once, however often the inputs are read."""
        if (source, problem) not in self._warned:
            self._warned.add((source, problem))
            _log.warning("%s%s", source, problem)

    def _bytes(self, path: Path) -> bytes:
        if path.is_file() and path.stat().st_size > _MOST_GIGABYTES * 10**9:
            raise ValueError(f"it has more than {_MOST_GIGABYTES} GB, which only a dump may have; split it")
        if (content := self._streams.get(path)) is None:
            content = sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes()
            # A pipe can be read only once.
            if path == STANDARD_STREAM or not path.is_file():
                self._streams[path] = content
        return unpacked(content, path)

    def _companion(self, source: Source, pattern: str) -> str | None:
        path = companion_path(source.path, pattern)
        try:
            return decode(self._bytes(path), self.encoding) if source.stem and path.is_file() else None
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None

    def _iri(self, document: Document, source: Source) -> URIRef:
        # A file with companions holds one document, whose id only repeats the file's name.
        name = "/".join(filter(None, (source.name, "" if source.format.companions else document.id)))
        return named_iri(name, self._base) if name else hashed_iri(document.text, self._base)


def _size(source: Source) -> int:
    return 0 if source.path == STANDARD_STREAM else source.path.stat().st_size
