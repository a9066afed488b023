"""Documents from files, folders and standard input, each with an IRI of its own."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from rdflib import URIRef

from sanaphor.compression import through_codec, unpacked, with_extension
from sanaphor.document import Document
from sanaphor.files.decoding import decode
from sanaphor.files.sources import STANDARD_STREAM, Source, find_sources
from sanaphor.formats import mediawiki
from sanaphor.formats.registry import BRAT, DUMP, MMAX2, format_of, reader_for
from sanaphor.formats.tables.rows import Columns
from sanaphor.rdf.iris import DEFAULT_BASE, check_iri, hashed_iri, named_iri
from sanaphor.rdf.spans import OnBadSpan
from sanaphor.wikipedia.dump import Page
from sanaphor.wikipedia.prose import NoArticle
from sanaphor.wikipedia.titles import article_title

Piece = Document | Page
"""A dump's page stays unparsed, so that a worker can do the parsing."""

_MOST_GIGABYTES = 4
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
    """
    inputs = Inputs(
        map(Path, paths),
        format=format,
        encoding=encoding,
        base=base,
        text_column=text_column,
        id_column=id_column,
        on_bad_span=on_bad_span,
    )
    return iter(inputs)


class Inputs:
    """The documents of some inputs. They can be gone through more than once, a file at a time."""

    def __init__(
        self,
        paths: Iterable[Path],
        *,
        format: str | None = None,
        encoding: str = "utf-8",
        base: str | None = None,
        text_column: str = "text",
        id_column: str | None = None,
        skip_folder: Callable[[Path], bool] | None = None,
        on_bad_span: OnBadSpan | None = None,
        title: str | None = None,
        titles_from_id: bool = False,
    ) -> None:
        base = DEFAULT_BASE if base is None else base
        check_iri(base)
        self._sources = find_sources(paths, format=format, skip_folder=skip_folder)
        columns = Columns(text_column, id_column)
        self._dumps = {
            source
            for source in self._sources
            if (format_of(source.path, format) is DUMP if format else mediawiki.is_dump(source.path))
        }
        self._readers = {
            source: reader_for(
                source.path,
                format,
                columns=columns,
                beside=partial(self._beside, source),
                stem=source.stem,
                part=partial(self._part, source),
            )
            for source in self._sources
            if source not in self._dumps
        }
        if title is not None and not title.strip():
            raise ValueError("--title is blank; give the article's title")
        if title is not None and (titles_from_id or self.has_dump):
            raise ValueError("--title takes the title of one article; give it no dump and no --titles-from")
        self._title, self._titles_from_id = title, titles_from_id
        self._warned: set[Source] = set()
        self._format = format
        self._encoding = encoding
        self._base = base
        self._on_bad_span = on_bad_span
        self._streams: dict[Path, bytes] = {}

    @property
    def files(self) -> list[Path]:
        return [source.path for source in self._sources if source.path != STANDARD_STREAM]

    @property
    def has_dump(self) -> bool:
        """A dump is streamed, and is too long to be gone through twice."""
        return bool(self._dumps)

    def __iter__(self) -> Iterator[Document]:
        documents = (mediawiki.document_of(p) if isinstance(p, Page) else p for p in self.pieces())
        return filter(None, documents)

    def pieces(self, on_position: Callable[[int], object] = lambda _: None) -> Iterator[Piece]:
        """`on_position` hears how many bytes of the files have been read."""
        seen: dict[URIRef | None, Source] = {}
        position = 0
        for source in self._sources:
            if source in self._dumps:
                yield from self._pages(source, position, on_position)
                position += _size(source)
                continue
            for document in self._documents(source):
                if (first := seen.setdefault(document.iri, source)) != source:
                    raise ValueError(
                        f"{first} and {source} both hold <{document.iri}>; give only one of them"
                    )
                if self._title and len(seen) > 1:
                    raise ValueError("--title names one document, and there are more; use --titles-from id")
                yield self._titled(document, source)
            position += _size(source)
            on_position(position)

    def _pages(self, source: Source, before: int, on_position: Callable[[int], object]) -> Iterator[Page]:
        with ExitStack() as stack:
            is_piped = source.path == STANDARD_STREAM
            file = sys.stdin.buffer if is_piped else stack.enter_context(source.path.open("rb"))
            xml = stack.enter_context(through_codec(cast(BufferedIOBase, file), source.path, "rb"))
            for page in mediawiki.pages(xml, str(source)):
                on_position(before + (file.tell() if file.seekable() else 0))
                yield page

    def _titled(self, document: Document, source: Source) -> Document:
        title = self._title
        if self._titles_from_id and not document.title:
            title = _CONLL_ID.sub(r"\1", document.id) or source.stem
            if not title:
                raise ValueError(f"{source} has no id and no name to take a title from; use --title")
        return replace(document, title=article_title(title) or title) if title else document

    def _documents(self, source: Source) -> Iterator[Document]:
        uses: Counter[URIRef] = Counter()
        blanks = 0
        try:
            text = self._text(source.path)
            for document in self._readers[source](text, self._on_bad_span):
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
        if not uses and text.strip():
            raise ValueError(
                f"{source}: it holds no document in this format; add one, or name the format with --from"
            )
        if not uses:
            self._warn(source, " is empty")
        elif blanks and text.strip():
            self._warn(source, f": there is no text in {blanks:,} of its {uses.total():,} documents")

    def _warn(self, source: Source, problem: str) -> None:
        """Once, though the inputs are gone through again."""
        if source not in self._warned:
            self._warned.add(source)
            _log.warning("%s%s", source, problem)

    def _text(self, path: Path) -> str:
        if path.is_file() and path.stat().st_size > _MOST_GIGABYTES * 10**9:
            raise ValueError(f"it has more than {_MOST_GIGABYTES} GB, which only a dump may have; split it")
        if (content := self._streams.get(path)) is None:
            content = sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes()
            # A pipe can be read only once.
            if path == STANDARD_STREAM or not path.is_file():
                self._streams[path] = content
        return decode(unpacked(content, path), self._encoding)

    def _companion(self, path: Path) -> str | None:
        """The text of a file that is read with another, if it is there."""
        try:
            return self._text(path) if path.is_file() else None
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None

    def _beside(self, source: Source) -> Document:
        """The text that a file of brat's annotations belongs to."""
        if not source.stem or (text := self._companion(with_extension(source.path, "txt"))) is None:
            raise ValueError("brat keeps the text in a .txt file of the same name; put it beside this one")
        return Document(text, id=unquote(source.stem))

    def _part(self, source: Source, pattern: str) -> str | None:
        return self._companion(source.path.parent / pattern.format(source.stem)) if source.stem else None

    def _iri(self, document: Document, source: Source) -> URIRef:
        # The id of such a document is its file's name already.
        is_named = format_of(source.path, self._format) in (BRAT, MMAX2)
        name = source.name if is_named else "/".join(filter(None, (source.name, document.id)))
        return named_iri(name, self._base) if name else hashed_iri(document.text, self._base)


def _size(source: Source) -> int:
    return 0 if source.path == STANDARD_STREAM else source.path.stat().st_size
