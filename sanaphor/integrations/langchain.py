"""A splitter for LangChain whose chunks have names for their pronouns."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from langchain_core.documents import BaseDocumentTransformer, Document

from sanaphor.api import Sanaphor
from sanaphor.formats.chunks import chunks
from sanaphor.integrations.passages import content_and_metadata


class SanaphorSplitter(BaseDocumentTransformer):
    """Annotates each document whole, and then cuts it into chunks of whole sentences.

    A chunk's `page_content` is its resolved text, or the original if `resolved` is false.

    >>> from langchain_core.documents import Document
    >>> news = Document("Hosni Mubarak resigned. He left.")
    >>> [chunk.page_content for chunk in SanaphorSplitter(nlp, size=25).split_documents([news])]
    ['Hosni Mubarak resigned.', 'Hosni Mubarak left.']
    """

    def __init__(self, nlp: Sanaphor | None = None, *, size: int = 1000, resolved: bool = True) -> None:
        self._nlp, self._size, self._resolved = nlp or Sanaphor(), size, resolved

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        """Return the chunks. Each has its document's metadata, and its own offsets and entities."""
        sources, split = list(documents), []
        for source, annotated in zip(sources, self._nlp.annotate_many(sources), strict=True):
            for chunk in chunks(annotated, self._size):
                content, metadata = content_and_metadata(chunk, self._resolved)
                id = source.id and f"{source.id}#{chunk.begin}"
                split.append(Document(content, id=id, metadata=deepcopy(source.metadata) | metadata))
        return split

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> Sequence[Document]:
        return self.split_documents(documents)
