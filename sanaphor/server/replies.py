"""The media type of each format, and answers in it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from fastapi import Response

from sanaphor.document import Document
from sanaphor.formats.table import FORMATS, Format, writer_for
from sanaphor.server.negotiation import negotiate

_NIF_TYPES = {
    "ttl": ("text/turtle", "application/x-turtle"),
    "nt": ("application/n-triples",),
    "nq": ("application/n-quads",),
    "trig": ("application/trig",),
    "jsonld": ("application/ld+json",),
    "rdf": ("application/rdf+xml",),
}
_TYPES = _NIF_TYPES | {
    "txt": ("text/plain",),
    "html": ("text/html",),
    "csv": ("text/csv",),
    "jsonl": ("application/x-ndjson", "application/jsonl"),
    "json": ("application/json",),
    "xml": ("application/xml", "text/xml"),
}


def _media_types(entry: Format) -> tuple[str, ...]:
    return next(filter(None, map(_TYPES.get, entry.extensions)), (f"text/x-{entry.name}",))


def _by_type(entries: Iterable[Format]) -> dict[str, str]:
    """Where two formats share a type, the first has it."""
    names: dict[str, str] = {}
    for entry in entries:
        for media_type in _media_types(entry):
            names.setdefault(media_type, entry.name)
    return names


INPUT_TYPES = _by_type(entry for entry in FORMATS if entry.read)
OUTPUT_TYPES = {"text/turtle": "turtle"} | _by_type(entry for entry in FORMATS if entry.write)


def is_nif(name: str | None) -> bool:
    return any(entry.name == name and _NIF_TYPES.keys() & entry.extensions for entry in FORMATS)


class Reply(NamedTuple):
    format: str
    media_type: str

    @classmethod
    def chosen(cls, accept: str, to: str | None = None) -> Self:
        if to is None:
            media_type = negotiate(accept, OUTPUT_TYPES)
            return cls(OUTPUT_TYPES[media_type], media_type)
        writer = writer_for(None, to)
        entry = next(entry for entry in FORMATS if entry.write is writer)
        return cls(entry.name, _media_types(entry)[0])

    def of(self, documents: Iterable[Document]) -> Response:
        return Response("".join(writer_for(None, self.format)(documents)), media_type=self.media_type)
