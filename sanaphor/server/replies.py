"""The media type of each format, and answers in it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from fastapi import Response

from sanaphor.document import Document
from sanaphor.formats import nif as nif_formats
from sanaphor.formats.contract import Format
from sanaphor.formats.registry import FORMATS, as_bytes, output_format_of, writer_for
from sanaphor.rdf.writer import NifVersion
from sanaphor.server.negotiation import negotiate


def _media_types(entry: Format) -> tuple[str, ...]:
    return entry.media_types or (f"text/x-{entry.name}",)


INPUT_TYPES = {name: entry for entry in FORMATS if entry.read for name in _media_types(entry)}
OUTPUT_TYPES = {name: entry for entry in FORMATS if entry.write for name in _media_types(entry)}


def is_nif(entry: Format | None) -> bool:
    return entry in nif_formats.FORMATS


class Reply(NamedTuple):
    """The format and the media type in which a request is answered."""

    format: Format
    media_type: str

    @classmethod
    def requested(cls, accept: str, to: str | None = None) -> Self:
        if to is None:
            media_type = negotiate(accept, OUTPUT_TYPES)
            return cls(OUTPUT_TYPES[media_type], media_type)
        if (entry := output_format_of(None, to)) is None:
            names = dict.fromkeys(entry.name for entry in OUTPUT_TYPES.values())
            raise ValueError(f"cannot write {to!r}; give ?to= one of {', '.join(names)}")
        return cls(entry, _media_types(entry)[0])

    def response(
        self, documents: Iterable[Document], nif: NifVersion = "2.1", words: bool = False
    ) -> Response:
        chunks = writer_for(None, self.format.name, nif=nif, words=words)(documents)
        return Response(b"".join(as_bytes(chunks)), media_type=self.media_type)
