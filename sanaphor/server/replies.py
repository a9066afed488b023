"""The media type of each format, and answers in it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from fastapi import Response

from sanaphor.document import Document
from sanaphor.formats.registry import FORMATS, Format, output_format_of, writer_for
from sanaphor.rdf.writer import NifVersion
from sanaphor.server.negotiation import negotiate

_TYPES = {
    "text": ("text/plain", "text/markdown"),
    "turtle": ("text/turtle", "application/x-turtle"),
    "ntriples": ("application/n-triples",),
    "nquads": ("application/n-quads",),
    "trig": ("application/trig",),
    "jsonld": ("application/ld+json",),
    "rdfxml": ("application/rdf+xml",),
    "jsonl": ("application/x-ndjson", "application/jsonl"),
    "json": ("application/json",),
    "csv": ("text/csv",),
    "tsv": ("text/tab-separated-values",),
    "html": ("text/html",),
    "corenlp": ("application/xml", "text/xml"),
    "resolved": ("text/plain",),
}


def _media_types(entry: Format) -> tuple[str, ...]:
    return _TYPES.get(entry.name, (f"text/x-{entry.name}",))


INPUT_TYPES = {name: entry for entry in FORMATS if entry.read for name in _media_types(entry)}
OUTPUT_TYPES = {name: entry for entry in FORMATS if entry.write for name in _media_types(entry)}


def is_nif(entry: Format | None) -> bool:
    return entry is not None and "nif" in entry.options


class Reply(NamedTuple):
    format: Format
    media_type: str

    @classmethod
    def chosen(cls, accept: str, to: str | None = None) -> Self:
        if to is None:
            media_type = negotiate(accept, OUTPUT_TYPES)
            return cls(OUTPUT_TYPES[media_type], media_type)
        if (entry := output_format_of(None, to)) is None:
            names = dict.fromkeys(entry.name for entry in OUTPUT_TYPES.values())
            raise ValueError(f"cannot write {to!r}; give ?to= one of {', '.join(names)}")
        return cls(entry, _media_types(entry)[0])

    def of(self, documents: Iterable[Document], nif: NifVersion = "2.1", words: bool = False) -> Response:
        chunks = writer_for(None, self.format.name, nif=nif, words=words)(documents)
        return Response("".join(chunks), media_type=self.media_type)
