"""Turns what a user hands to `annotate` into a `Document`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from sanaphor.analysis.from_spacy import from_spacy
from sanaphor.analysis.from_stanza import from_stanza
from sanaphor.document import Document


def as_document(item: object) -> Document:
    """Return the document of a string, of a text with its metadata, or of another library's document.

    The metadata become the document's columns, and their "id" its id. Raises TypeError for anything else.
    """
    match item:
        case Document():
            return item
        case str():
            return Document(item)
        case (text, Mapping() as metadata):
            return _with_metadata(as_document(text), metadata, metadata.get("id"))
        case (_, other) if isinstance(item, tuple):
            raise TypeError(
                f"the second of a pair is its metadata, and must be a dict, not {type(other).__name__}; "
                'for an id, write (text, {"id": ...})'
            )
    for kind in type(item).__mro__:
        if convert := _CONVERTERS.get(f"{kind.__module__}.{kind.__name__}"):
            return convert(item)
    raise TypeError(
        f"expected a string or a Document, not {type(item).__name__}; "
        "for a file, use annotate_many(sanaphor.read(path))"
    )


def _with_metadata(document: Document, metadata: Mapping[Any, object], id: object) -> Document:
    columns = {**document.columns, **{str(name): _plain(value) for name, value in metadata.items()}}
    return replace(document, id=document.id if id is None else str(id), columns=columns)


def _plain(value: Any) -> object:
    """Return Python's own number for one of NumPy's, which is what the rows of a data frame hold."""
    return value.tolist() if type(value).__module__ == "numpy" else value


def _from_langchain(item: Any) -> Document:
    return _with_metadata(Document(item.page_content), item.metadata, item.id)


def _from_llama_index(node: Any) -> Document:
    return _with_metadata(Document(node.get_content(metadata_mode="none")), node.metadata, node.id_)


# The classes are given by name, since no library need be installed and each takes seconds to import.
_CONVERTERS: dict[str, Callable[[Any], Document]] = {
    "stanza.models.common.doc.Document": from_stanza,
    "spacy.tokens.doc.Doc": from_spacy,
    "langchain_core.documents.base.Document": _from_langchain,
    "llama_index.core.schema.BaseNode": _from_llama_index,
}
