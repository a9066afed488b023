"""Plain text: one document, with every character kept as it is."""

from collections.abc import Iterator

from sanaphor.document import Document


def read(text: str) -> Iterator[Document]:
    yield Document(text)
