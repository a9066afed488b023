"""Reads the documents in a request, in the same way as those in a file."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from itertools import islice
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field

from sanaphor.compression import DAMAGE, compression_suffix, through_codec, uncompressed_name
from sanaphor.document import Document
from sanaphor.files.reading import read
from sanaphor.formats.contract import Format
from sanaphor.formats.registry import format_of
from sanaphor.server.calls import Call, within_limit
from sanaphor.server.replies import INPUT_TYPES

_LONGEST_NAME = 200
_MOST_DOCUMENTS = 100_000


class Upload(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="The content, if it is not posted as the body.")
    name: str = Field("", description="A file name. It names the document, and its extension the format.")
    format: str | None = Field(None, alias="from", description="The format, in place of Content-Type.")
    encoding: str | None = Field(None, description="Of the body, in place of the charset in Content-Type.")
    base: str | None = Field(None, description="What the IRIs of documents start with.")
    text_column: str = Field("text", alias="text-column", description="A table's column of texts.")
    id_column: str | None = Field(None, alias="id-column", description="A table's column of ids.")
    ann: str | None = Field(None, description="brat's annotations of the text.")
    rules: str | None = Field(None, description="default, paper or none.")

    def documents(self, call: Call, warn: Callable[[str], object] | None = None) -> list[Document]:
        """Read the documents. A bad row is an error, or with `warn` is left out and reported to that."""
        content, encoding = self._content(call)
        entry, limits = self.input_format(call), call.backend.limits
        if entry and entry.companions and self.ann is None:
            advice = "for brat, drop both on the page, or post a form with 'text' and 'ann'"
            raise ValueError(f"{entry.name} needs several files; {advice}")
        # A text with no name gets the IRI that it would get on standard input.
        name = self._file_name() if self.name else sha256(content).hexdigest()[:24]
        with suppress(*DAMAGE), through_codec(BytesIO(content), Path(name), "rb") as stream:
            within_limit(stream.read(limits.body_bytes + 1), limits)
        with TemporaryDirectory(prefix="sanaphor-") as folder:
            path = Path(folder, name)
            if self.ann is not None:
                stem, compression = Path(uncompressed_name(path)).stem, compression_suffix(path)
                Path(folder, f"{stem}.txt{compression}").write_bytes(content)
                path, content = Path(folder, f"{stem}.ann{compression}"), self.ann.encode()
            path.write_bytes(content)
            options = self.model_dump(include={"base", "text_column", "id_column"})
            options |= {"format": entry.name if entry else self.format, "encoding": encoding}

            def renamed(message: object) -> str:
                return str(message).replace(str(path), self.name or "the content")

            options |= {"warn": lambda warning: warn(renamed(warning))} if warn else {"strict": True}
            try:
                documents = list(islice(read(path, **options), _MOST_DOCUMENTS + 1))
            except ValueError as error:
                raise ValueError(renamed(error)) from None
        if len(documents) > _MOST_DOCUMENTS:
            raise HTTPException(413, f"it holds more than {_MOST_DOCUMENTS:,} documents; send it in parts")
        return documents

    def input_format(self, call: Call) -> Format | None:
        """Choose the format by `from`, else by the file's name, else by Content-Type. None if unknown."""
        if self.ann is not None:
            return format_of(None, "ann")
        entry = format_of(Path(self._file_name() if self.name else ""), self.format)
        if self.format or (self.name and entry) or self.text is not None or call.media_type is None:
            return entry
        if call.media_type not in INPUT_TYPES:
            advice = f"name the format with ?from=, or send one of {', '.join(INPUT_TYPES)}"
            raise HTTPException(415, f"no format has the type {call.media_type}; {advice}")
        return INPUT_TYPES[call.media_type]

    def _content(self, call: Call) -> tuple[bytes, str | None]:
        if self.text is not None and not call.body:
            return self.text.encode(), "utf-8"
        if self.text is None and call.body is not None:
            return call.body, self.encoding or call.charset
        raise ValueError(
            "give one text: in the parameter 'text', or as the body with Content-Type: text/plain"
        )

    def _file_name(self) -> str:
        # Windows' rules know both kinds of slash, and drives.
        name = PureWindowsPath(self.name).name
        if name in ("", "..") or "\0" in name or len(name.encode()) > _LONGEST_NAME:
            raise ValueError(f"{self.name[:40]!r} is no file name; give one of {_LONGEST_NAME} bytes at most")
        return name
