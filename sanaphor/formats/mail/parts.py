"""Takes one message apart: its headers, its body and its attachments."""

import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from email import errors, message_from_bytes, policy
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from sanaphor.formats.contract import Decode
from sanaphor.formats.markup.html_page import declared_encoding, mail_text

_MOST_PARTS = 1_000
_DEEPEST = 50
_LONGEST_HEADER = 200_000
_MOST_PARAMETERS = 100
_WITH_PARAMETERS = re.compile(rb"^content-[a-z]++:.*+(?:\n[ \t].*+)*+", re.IGNORECASE | re.MULTILINE)
_BOUNDARY = re.compile(rb'boundary="?([^"\r\n;]++)', re.IGNORECASE)
_DASHED_LINE = re.compile(rb"\n--(.++)")
_ENCODED_WORD = r"=\?[^?\s]++\?[bq]\?[^?]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s++{_ENCODED_WORD})*+", re.IGNORECASE)
_NAME_ALONE = re.compile(r"([^<>@,/\"]++|[^<>@,/\"]++,[^<>@,/\"]++(?=<))(?:<[^<>]*+>)?")
_CUT_SHORT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)


class Attached(NamedTuple):
    name: str
    content: bytes
    encoding: str | None


@dataclass
class Mail:
    """A parsed message."""

    message: Message
    decode: Decode
    attachments: list[Attached] = field(default_factory=list)

    @classmethod
    def parse(cls, content: bytes, decode: Decode) -> "Mail":
        """Raises ValueError if the content is no mail, or has too many parts."""
        boundaries = set(_BOUNDARY.findall(content))
        if sum(line.rstrip() in boundaries for line in _DASHED_LINE.findall(content)) > _MOST_PARTS:
            raise ValueError(f"it has more than {_MOST_PARTS:,} parts; save its attachments as files")
        # Python takes quadratic time over the parameters of a header.
        if any(header.count(b";") > _MOST_PARAMETERS for header in _WITH_PARAMETERS.findall(content)):
            raise ValueError(f"a header has more than {_MOST_PARAMETERS} parameters; save it again")
        try:
            # The newer policies take ten times as long over the headers, and fail on many real ones.
            message = message_from_bytes(content, policy=policy.compat32)
            # Python's parser fails on parameters such as "name*" beside "name*0", once they are asked for.
            for part in message.walk():
                part.get_filename(), part.get_content_charset()
        except RecursionError:
            raise ValueError("its parts are nested too deeply; save them as files") from None
        except (TypeError, ValueError):
            raise ValueError("a header gives a damaged file name or charset; save it again") from None
        if not any(name in message for name in ("from", "to", "date", "subject", "content-type")):
            raise ValueError("it has no header of a mail, such as 'From:'; read it with --from text")
        return cls(message, decode)

    def header(self, name: str) -> str:
        return self._decoded(self._raw(name))

    def people(self, name: str) -> list[str]:
        """Return those whom an address header names, each as "Ada King <ada@example.org>" or a part of it."""
        raw = self._raw(name)
        # Some programs write names with no addresses, which the parser would cut to pieces.
        pairs = [pair for pair in _addresses(raw) if pair[1]] if "@" in raw else []
        if not pairs or not all("@" in address for _, address in pairs):
            return list(filter(None, [self._decoded(raw)]))
        # Archives that were exported from Exchange or Notes have the name in a header of its own.
        exported = _NAME_ALONE.fullmatch(self.header(f"x-{name}")) if len(pairs) == 1 else None
        default = exported[1].strip() if exported else ""
        return [_person(self._decoded(person).strip("'\"") or default, address) for person, address in pairs]

    def date(self) -> datetime | None:
        with suppress(ValueError, OverflowError):
            return parsedate_to_datetime(self.header("date"))
        return None

    def body(self) -> str:
        """Return the text, and fill `attachments`. Raises ValueError if it is encrypted or cut short."""
        self.attachments = []
        return "\n\n".join(text.strip("\n").rstrip() for text in self._texts(self.message, 0) if text.strip())

    def _texts(self, part: Message, depth: int) -> Iterator[str]:
        kind = part.get_content_type()
        payload: Any = part.get_payload() if part.is_multipart() else None
        if depth > _DEEPEST:
            raise ValueError("its parts are nested too deeply; save them as files")
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            raise ValueError("it is encrypted or sealed; save it as text from your mail program")
        if any(isinstance(defect, _CUT_SHORT) for defect in part.defects):
            raise ValueError("it is cut short, or its parts are damaged; save it again")
        if kind == "message/rfc822" and payload:
            name = self._file_name(part).removesuffix(".eml") or "message"
            self.attachments.append(Attached(f"{name}.eml", _as_bytes(payload[0]), None))
        elif kind == "multipart/alternative" and payload:
            yield from self._best_version(payload, depth)
        elif payload:
            for inner in payload if kind.startswith("multipart/") else ():
                yield from self._texts(inner, depth + 1)
        elif kind in ("text/plain", "text/html") and not _is_attached(part):
            yield self._text(part)
        elif not _is_decoration(part):
            name = self._file_name(part) or "attachment"
            extension = "" if PureWindowsPath(name).suffix else mimetypes.guess_extension(kind) or ".bin"
            self.attachments.append(Attached(name + extension, _content(part), _charset(part)))

    def _best_version(self, versions: list[Message], depth: int) -> list[str]:
        """Return the plain version, unless it is a stub that only points to the HTML."""
        readable = (
            part
            for part in versions
            if part.is_multipart() or part.get_content_subtype() in ("plain", "html")
        )
        texts = [list(self._texts(part, depth + 1)) for part in readable]
        lengths = [sum(len(text.split()) for text in version) for version in texts]
        return next((v for v, length in zip(texts, lengths, strict=True) if 3 * length > max(lengths)), [])

    def _text(self, part: Message) -> str:
        content, is_html = _content(part), part.get_content_subtype() == "html"
        charset = _charset(part) or (declared_encoding(content) if is_html else None)
        text = self.decode(content, charset).replace("\r\n", "\n")
        if is_html:
            return mail_text(text)
        if str(part.get_param("format")).lower() != "flowed":
            return text
        return _unwrapped(text, str(part.get_param("delsp")).lower() == "yes")

    def _file_name(self, part: Message) -> str:
        return PureWindowsPath(self._decoded(part.get_filename("")).replace("\0", "")).name

    def _raw(self, name: str) -> str:
        value = ", ".join(value for key, value in self.message.raw_items() if key.lower() == name)
        if len(value) > _LONGEST_HEADER:
            raise ValueError(f"its header {name!r} has more than {_LONGEST_HEADER:,} characters; shorten it")
        if value.isascii():
            return value
        # Older programs write their headers in the charset of the body.
        charset = next(filter(None, map(_charset, self.message.walk())), None)
        return self.decode(value.encode("utf-8", "surrogateescape"), charset)

    def _decoded(self, header: str) -> str:
        """Decode the words such as "=?utf-8?q?Zo=C3=AB?=", and unfold the lines."""
        return " ".join(_ENCODED_WORDS.sub(self._encoded_words, header).split())

    def _encoded_words(self, found: re.Match[str]) -> str:
        with suppress(errors.HeaderParseError):
            return "".join(self.decode(word, _codec(charset)) for word, charset in decode_header(found[0]))
        return found[0]


def _addresses(header: str) -> list[tuple[str, str]]:
    try:
        return getaddresses([header.replace(";", ",")])
    except RecursionError:
        raise ValueError("the brackets in a header are nested too deeply; remove them") from None


def _person(name: str, address: str) -> str:
    if name in ("", address):
        return address
    return f'"{name}" <{address}>' if "," in name else f"{name} <{address}>"


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(part.get_filename())


def _is_decoration(part: Message) -> bool:
    """Whether the part is a digital signature, or a picture within the text, such as a logo."""
    is_inline = part.get_content_disposition() != "attachment"
    return part.get_content_type().endswith("-signature") or (
        is_inline and part.get_content_maintype() == "image"
    )


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _charset(part: Message) -> str | None:
    return _codec(part.get_content_charset())


def _codec(charset: str | None) -> str | None:
    """Return the codec for a stated charset. As in a browser, "iso-8859-1" stands for windows-1252."""
    import webencodings

    # These are what programs state when they do not know.
    if charset in (None, "us-ascii", "ansi_x3.4-1968", "unknown-8bit", "x-unknown"):
        return None
    known = webencodings.lookup(charset)
    return str(known.codec_info.name) if known else charset


def _as_bytes(message: Message) -> bytes:
    try:
        return message.as_bytes()
    except (errors.MessageError, UnicodeError, LookupError, RecursionError):
        raise ValueError("a message inside it is damaged; save it again") from None


def _unwrapped(text: str, drops_space: bool) -> str:
    """Join the lines of RFC 3676's flowed text, where a line that ends in a space goes on."""
    parts, open_depth = [], None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        is_open = words.endswith(" ") and words.strip() not in ("", "--")
        shown = words.removeprefix(" ") if depth == open_depth else f"\n{line}"
        parts.append(shown[:-1] if is_open and drops_space else shown)
        open_depth = depth if is_open else None
    return "".join(parts)
