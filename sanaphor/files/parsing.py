"""Parses one input file in its format, together with its companions and its attachments."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from sanaphor.compression import unpacked
from sanaphor.document import Document
from sanaphor.files.contents import Contents
from sanaphor.files.decoding import decode
from sanaphor.files.sources import Source, companion_path, is_unreadable_document, why_unreadable
from sanaphor.formats.contract import Format, Report, leave_out_or_raise, options_of
from sanaphor.formats.registry import format_of
from sanaphor.formats.tables.rows import Columns
from sanaphor.rdf.spans import OnBadSpan

_DEEPEST_ATTACHMENT = 8


@dataclass
class Parser:
    """Parses any of `sources`, which are all the files of one run."""

    sources: list[Source]
    encoding: str | None
    columns: Columns
    on_bad_span: OnBadSpan | None
    contents: Contents = field(default_factory=Contents)
    _surveys: dict[object, dict[Any, Any]] = field(default_factory=dict)

    def documents(self, source: Source, warn: Report, leave_out: Report | None) -> Iterator[Document]:
        """Yield the file's documents. Raises ValueError if it is malformed, or has content but none."""
        content = self._content(source.format, self.contents.plain(source.path, source.format.largest))
        count = blanks = 0
        for document in self._parse(source, source.format, content, source.stem, 0, warn, leave_out):
            count += 1
            blanks += not (document.text.strip() or document.pages)
            yield document
        if not count and content.strip():
            raise ValueError("it holds no document in this format; add one, or name the format with --from")
        if not count:
            warn("it is empty")
        elif blanks and content.strip():
            warn(f"there is no text in {blanks:,} of its {count:,} documents")

    def digest(self, source: Source) -> str:
        """Return a hash of the file's bytes, and of its companions'."""
        digest = sha256(self.contents.packed(source.path, source.format.largest))
        for pattern in source.format.companions:
            digest.update(repr(self._companion(source, pattern)).encode())
        return digest.hexdigest()

    def _content(self, format: Format, raw: bytes, declared: str | None = None) -> str | bytes:
        if format.content != "text":
            return raw
        stated = declared or self.encoding or (format.declared_encoding and format.declared_encoding(raw))
        return decode(raw, stated or "utf-8")

    def _decode(self, content: bytes, stated: str | None) -> str:
        return decode(content, stated or self.encoding or "utf-8")

    def _parse(
        self,
        source: Source,
        format: Format,
        content: str | bytes,
        stem: str,
        depth: int,
        warn: Report,
        leave_out: Report | None,
    ) -> Iterator[Document]:
        return format.parse(
            content,
            stem=stem,
            columns=self.columns,
            decode=self._decode,
            on_bad_span=self.on_bad_span,
            warn=warn,
            leave_out=leave_out,
            companion=lambda pattern: None if depth else self._companion(source, pattern),
            attachment=partial(self._attachment, source, depth + 1, warn, leave_out),
            surveyed=self._surveyed(format.survey) if format.survey else {},
        )

    def _attachment(
        self,
        source: Source,
        depth: int,
        warn: Report,
        leave_out: Report | None,
        name: str,
        raw: bytes,
        encoding: str | None = None,
    ) -> Iterator[Document]:
        if (format := format_of(path := PurePath(name))) is None:
            report = leave_out if leave_out and is_unreadable_document(path) else warn
            report(f"{name} is skipped, since {why_unreadable(path)}")
            return
        try:
            if depth > _DEEPEST_ATTACHMENT:
                raise ValueError(f"attachments are nested more than {_DEEPEST_ATTACHMENT} deep; unpack them")
            content = self._content(format, unpacked(raw, path), encoding)
            reports = _about(name, warn), leave_out and _about(name, leave_out)
            documents = list(self._parse(source, format, content, path.stem, depth, *reports))
        except ValueError as error:
            leave_out_or_raise(f"{name}: {error}", leave_out)
            return
        # An IRI that an attachment states could be that of another document.
        yield from (replace(d, iri=None, id="/".join(filter(None, (name, d.id)))) for d in documents)

    def _surveyed(self, survey: Callable[..., Iterator[tuple[Any, Any]]]) -> dict[Any, Any]:
        """Run a format's survey on all its files, once, and keep the least value of each key."""
        if survey not in self._surveys:
            least = self._surveys[survey] = {}
            for source in (source for source in self.sources if source.format.survey is survey):
                # A file that cannot be read is named when its own turn comes.
                with suppress(OSError, ValueError):
                    content = self._content(source.format, self.contents.plain(source.path))
                    for key, value in survey(content, **options_of(survey, decode=self._decode)):
                        least[key] = min(least.get(key, value), value)
        return self._surveys[survey]

    def _companion(self, source: Source, pattern: str) -> str | None:
        path = companion_path(source.path, pattern)
        if not (source.stem and path.is_file()):
            return None
        try:
            return self._decode(self.contents.plain(path), None)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None


def _about(name: str, report: Report) -> Report:
    return lambda problem: report(f"{name}: {problem}")
