"""What the pipeline asks of a front end."""

from pathlib import Path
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


def front_end_named(name: str, model: Path | None) -> FrontEnd:
    if name == "builtin":
        from sanaphor.analysis.builtin.front_end import BuiltinFrontEnd

        return BuiltinFrontEnd(model)
    if name == "stanza":
        from sanaphor.analysis.stanza_front_end import StanzaFrontEnd

        return StanzaFrontEnd(model)
    raise ValueError(f"there is no front end {name!r}; choose builtin or stanza")
