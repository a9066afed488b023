"""What the pipeline asks of a front end."""

from typing import Protocol

from sanaphor.document import Document


class Reading(Protocol):
    """One document as a front end has read it."""

    @property
    def document(self) -> Document:
        """With sentences, tokens, and every likely mention alone in a cluster. What was given is kept."""

    def resolve(self, document: Document) -> Document:
        """Cluster the mentions of `document`: those found here, perhaps corrected since."""


class FrontEnd(Protocol):
    @property
    def version(self) -> str: ...

    def read(self, document: Document) -> Reading: ...
