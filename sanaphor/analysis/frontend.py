"""The interface of a front end: the part that finds sentences, tokens, mentions and antecedents."""

from typing import Protocol

from sanaphor.document import Document


class Reading(Protocol):
    """One document as a front end has read it."""

    @property
    def document(self) -> Document:
        """The input with its sentences and tokens, and with each likely mention in a cluster of its own."""

    def resolve(self, document: Document) -> Document:
        """Give the mentions their antecedents, or put them in clusters.

        `document` is this reading's document with its spans corrected.
        """


class FrontEnd(Protocol):
    @property
    def version(self) -> str: ...

    def read(self, document: Document) -> Reading: ...
