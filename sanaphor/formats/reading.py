"""Documents from files, folders and standard input, each with an IRI of its own."""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path
from urllib.parse import unquote

from rdflib import URIRef

from sanaphor.document import Document
from sanaphor.formats.compression import DAMAGE, through_codec, uncompressed_name, with_extension
from sanaphor.formats.rows import Columns
from sanaphor.formats.sources import STANDARD_STREAM, Source, find_sources
from sanaphor.formats.table import BRAT, format_of, reader_for
from sanaphor.rdf.iris import DEFAULT_BASE, check_iri, hashed_iri, named_iri
from sanaphor.rdf.reader import OnBadSpan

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
    ) -> None:
        base = DEFAULT_BASE if base is None else base
        check_iri(base)
        self._sources = find_sources(paths, format=format, skip_folder=skip_folder)
        columns = Columns(text_column, id_column)
        self._readers = {
            source: reader_for(source.path, format, columns=columns, beside=partial(self._beside, source))
            for source in self._sources
        }
        self._format = format
        self._encoding = encoding
        self._base = base
        self._on_bad_span = on_bad_span
        self._streams: dict[Source, bytes] = {}

    @property
    def files(self) -> list[Path]:
        return [source.path for source in self._sources if source.path != STANDARD_STREAM]

    def __iter__(self) -> Iterator[Document]:
        seen: dict[URIRef | None, Source] = {}
        for source in self._sources:
            for document in self._documents(source):
                if (first := seen.setdefault(document.iri, source)) != source:
                    raise ValueError(
                        f"{first} and {source} both hold <{document.iri}>; give only one of them"
                    )
                yield document

    def _documents(self, source: Source) -> Iterator[Document]:
        uses: Counter[URIRef] = Counter()
        try:
            text = decode(self._bytes(source), self._encoding)
            for document in self._readers[source](text, self._on_bad_span):
                iri = document.iri or self._iri(document, source)
                uses[iri] += 1
                yield replace(document, iri=iri if uses[iri] == 1 else URIRef(f"{iri}~{uses[iri]}"))
        except ValueError as error:
            raise ValueError(f"{source}: {error}") from error
        if not uses and text.strip():
            raise ValueError(
                f"{source}: it holds no document in this format; add one, or name the format with --from"
            )
        if not uses:
            _log.warning("%s is empty", source)

    def _bytes(self, source: Source) -> bytes:
        if source.path != STANDARD_STREAM and source.path.is_file():
            content = source.path.read_bytes()
        elif source in self._streams:
            content = self._streams[source]
        else:
            # A pipe can be read only once.
            content = sys.stdin.buffer.read() if source.path == STANDARD_STREAM else source.path.read_bytes()
            self._streams[source] = content
        try:
            with through_codec(BytesIO(content), source.path, "rb") as stream:
                return stream.read()
        except DAMAGE as error:
            raise ValueError(f"it cannot be decompressed ({error}); fetch it again, or rename it") from None

    def _beside(self, source: Source) -> Document:
        """The text that a file of brat's annotations belongs to."""
        path = with_extension(source.path, "txt")
        if source.path == STANDARD_STREAM or not path.is_file():
            raise ValueError("brat keeps the text in a .txt file of the same name; put it beside this one")
        name = unquote(Path(uncompressed_name(path)).stem)
        return Document(decode(self._bytes(Source(path, "")), self._encoding), id=name)

    def _iri(self, document: Document, source: Source) -> URIRef:
        # The id of a brat document is its file's name already.
        is_brat = format_of(source.path, self._format) is BRAT
        name = source.name if is_brat else "/".join(filter(None, (source.name, document.id)))
        return named_iri(name, self._base) if name else hashed_iri(document.text, self._base)


def decode(content: bytes, encoding: str) -> str:
    """Return the text without its byte-order mark, and with its line ends as they are."""
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ValueError(
            f"it is not {encoding} at byte {error.start}; name its encoding, as in --encoding cp1252"
        ) from None
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}; try --encoding cp1252 or utf-16") from None
    # English in UTF-16 is valid UTF-8, half of it NULs. A stray one, as from a PDF, is kept.
    if text.count("\0") > len(text) / 4:
        raise ValueError("it is full of NUL characters; name its encoding, as in --encoding utf-16-le")
    return text
