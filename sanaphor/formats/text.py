"""Plain text: one document, with every character kept as it is."""

from collections.abc import Iterator

from sanaphor.document import Document
from sanaphor.formats.contract import LARGEST_TEXT_FILE, Format


def read(text: str) -> Iterator[Document]:
    yield Document(text)


FORMATS = [
    Format(
        "text",
        ("", "txt", "text", "md"),
        read,
        media_types=("text/plain", "text/markdown"),
        largest=LARGEST_TEXT_FILE,
    )
]
