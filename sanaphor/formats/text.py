"""Plain text: one document, with every character kept as it is."""

from collections.abc import Iterator

from sanaphor.document import Document
from sanaphor.formats.contract import LARGEST_TEXT_FILE, Format


def read(text: str) -> Iterator[Document]:
    yield Document(text)


FORMATS = [Format("text", ("", "txt", "text"), read, media_types=("text/plain",), largest=LARGEST_TEXT_FILE)]
