"""Reads a mail or a mailbox. Each message is a document, and so is each attachment that can be read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from types import MappingProxyType

from sanaphor.document import Document
from sanaphor.formats.contract import (
    Attachment,
    Decode,
    Format,
    Report,
    leave_out_or_raise,
    start_of_bare_file,
)
from sanaphor.formats.mail.parts import Mail
from sanaphor.formats.mail.quoted import Claim, claims, repeated_spans

# Many programs leave a body's "From " as it is, so the line that starts a message must have its time too.
_SEPARATOR = re.compile(rb"^From (?=.{0,300}\d:\d\d|\S*+ *+\r?$).*+\n(?=[!-9;-~]++:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# In the text, "Blake, Tom" would be two people, and a quotation.
_SURNAME_FIRST = re.compile(r'"((?:[a-z]{2,3} ){0,2}[\w’\'-]++), (?!Inc|Ltd|LL|Jr|Sr)([\w’\'. -]++)"(?= <)')
_ADDRESS_HEADERS = ("from", "to", "cc", "bcc")
_DATE_LINE = re.compile(r"^Date: .*\n", re.MULTILINE)
_LONGEST_ID = 200
_NO_CLAIMS: Mapping[bytes, Claim] = MappingProxyType({})


def read(
    content: bytes,
    decode: Decode,
    attachment: Attachment,
    leave_out: Report | None = None,
    surveyed: Mapping[bytes, Claim] = _NO_CLAIMS,
    is_mailbox: bool = False,
) -> Iterator[Document]:
    """Yield each message and then its attachments. In a mailbox, a message's id is its Message-ID."""
    is_mailbox = is_mailbox or len(list(islice(_messages(content), 2))) > 1
    for number, raw in enumerate(_messages(content), 1):
        try:
            mail = Mail.parse(raw, decode)
            id = (_id(mail) or str(number)) * is_mailbox
            document = replace(_document(mail, surveyed), id=id)
        except ValueError as error:
            leave_out_or_raise(f"message {number}: {error}" if is_mailbox else str(error), leave_out)
            continue
        yield document
        for name, content, charset in mail.attachments:
            for inner in attachment(f"{id}/{name}" if id else name, content, charset):
                # An attached message has a sender of its own.
                yield (
                    inner
                    if "from" in inner.columns
                    else replace(inner, columns={**document.columns, **inner.columns})
                )


def survey(content: bytes, decode: Decode) -> Iterator[tuple[bytes, Claim]]:
    """Yield each message's claims to its paragraphs."""
    for raw in _messages(content):
        with suppress(ValueError):
            mail = Mail.parse(raw, decode)
            # A message that will be left out must claim nothing, or its words would be annotated nowhere.
            _id(mail), _headers(mail)
            date = mail.date()
            yield from claims(mail.body(), date.timestamp() if date else float("inf"))


def _messages(content: bytes) -> Iterator[bytes]:
    """Yield the messages one by one, so that a large mailbox is not in memory twice."""
    content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    content = content if b"\n" in content else content.replace(b"\r", b"\n")
    if not _SEPARATOR.match(content):
        return filter(None, [content])
    edges = chain((found.span() for found in _SEPARATOR.finditer(content)), [(len(content), 0)])
    return (_ESCAPED_FROM.sub(rb"\1", content[begin:end]) for (_, begin), (end, _) in pairwise(edges))


def _id(mail: Mail) -> str:
    return mail.header("message-id").strip("<>")[:_LONGEST_ID]


def _headers(mail: Mail) -> dict[str, str]:
    people = {name: ", ".join(mail.people(name)) for name in _ADDRESS_HEADERS}
    return people | {"date": mail.header("date"), "subject": mail.header("subject")}


def _document(mail: Mail, winners: Mapping[bytes, Claim]) -> Document:
    headers = _headers(mail)
    shown = headers | {name: _SURNAME_FIRST.sub(r"\2 \1", headers[name]) for name in _ADDRESS_HEADERS}
    head = "".join(f"{name.title()}: {value}\n" for name, value in shown.items() if value)
    head += "\n" * bool(head)
    body, date = mail.body(), mail.date()
    columns = headers | ({"date": date.isoformat()} if date else {})
    # The date is a column. In the text, the model would take "Thu" for a name.
    markup = [line.span() for line in _DATE_LINE.finditer(head)]
    markup += ((len(head) + begin, len(head) + end) for begin, end in repeated_spans(body, winners))
    return Document(
        f"{head}{body}\n" if body else head,
        columns={name: value for name, value in columns.items() if value},
        markup=tuple(markup),
    )


def is_mailbox(path: Path) -> bool:
    """Whether a file with no extension is a mailbox, as Thunderbird's and Apple Mail's are."""
    return _SEPARATOR.match(start_of_bare_file(path)) is not None


FORMATS = [
    Format("eml", ("eml",), read, media_types=("message/rfc822",), content="bytes", survey=survey),
    Format(
        "mbox",
        ("mbox", "mbx"),
        partial(read, is_mailbox=True),
        media_types=("application/mbox",),
        content="bytes",
        recognizes=is_mailbox,
        survey=survey,
    ),
]
