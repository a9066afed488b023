"""Make the IRIs of documents, and check those that come from files."""

from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote, unquote

from pyoxigraph import NamedNode
from rdflib import URIRef

from sanaphor.document import Document

DEFAULT_BASE = "urn:sanaphor:doc:"


def named_iri(name: str, base: str = DEFAULT_BASE) -> URIRef:
    """Return the IRI of the document called `name`, such as "news/a b.txt"."""
    if not base.endswith(("/", ":", "=", "-", "_")):
        base += "/"
    return URIRef(base + quote(name, safe="/,()", errors="surrogateescape"))


def hashed_iri(text: str, base: str = DEFAULT_BASE) -> URIRef:
    """Return the IRI of a text that has no name."""
    return named_iri(sha256(text.encode()).hexdigest()[:24], base)


def document_iri(document: Document) -> URIRef:
    """Return the document's IRI, or else one made from its id and text. Raises ValueError for a bad IRI."""
    if document.iri is None:
        return hashed_iri(f"{document.id}\0{document.text}" if document.id else document.text)
    check_iri(document.iri)
    return document.iri


def short_name(document: Document) -> str:
    """Return the document's name as people see it: "news/a b.txt"."""
    return document_name(document.iri or "document")


def document_name(iri: str) -> str:
    """Return the same for a document's IRI."""
    return unquote(iri.removeprefix(DEFAULT_BASE))


@lru_cache(maxsize=4096)
def valid_iri(iri: str) -> URIRef:
    """Return the string as a URIRef. Raises ValueError if it is not a valid, absolute IRI."""
    try:
        NamedNode(iri)
    except ValueError as error:
        raise ValueError(
            f"<{iri[:200]}> is no IRI ({error}); make it absolute, and percent-encode it"
        ) from None
    return URIRef(iri)


def check_iri(iri: str) -> None:
    """Raise ValueError unless `iri` is absolute and leaves the fragment free for offsets."""
    advice = "a document needs an absolute IRI with no '#', such as https://example.org/docs/"
    try:
        NamedNode(iri)
    except ValueError as error:
        raise ValueError(f"<{iri}> is no IRI ({error}); {advice}") from None
    if "#" in iri:
        raise ValueError(f"<{iri}> has a fragment; {advice}")
