"""Find the mention or the document that a user names."""

import re
from collections.abc import Iterable

from sanaphor.document import Document, Mention, Span
from sanaphor.views.wording import quoted_span

MentionReference = Mention | Span | str
"""A mention, its offsets as a pair or as "BEGIN:END", or its words: "he", and "he#2" for the second."""

_OFFSETS = re.compile(r"(\d+):(\d+)")
_NUMBERED = re.compile(r"(.+)#([1-9]\d*)", re.DOTALL)
_SUGGESTIONS = 4


def mention_at(document: Document, reference: MentionReference) -> Mention:
    """Return the mention that a reference names, or raise a LookupError that lists those nearby.

    Where a name is no mention by itself, it stands for the one around it: "the mayor, Tom Blake".
    """
    mentions = document.mentions
    if isinstance(reference, str) and (offsets := _OFFSETS.fullmatch(reference)):
        reference = int(offsets[1]), int(offsets[2])
    if isinstance(reference, str):
        words, number = match.groups() if (match := _NUMBERED.fullmatch(reference)) else (reference, "1")
        exact = [mention for mention in mentions if mention.text == words]
        named = [m for m in mentions if m.name and document.text[slice(*m.name)] == words]
        found = (exact or named)[int(number) - 1 :]
        wanted, place = repr(reference), max(document.text.find(words), 0)
    else:
        begin, end = reference.span if isinstance(reference, Mention) else reference
        exact = [mention for mention in mentions if mention.span == (begin, end)]
        found = exact or [mention for mention in mentions if mention.name == (begin, end)]
        wanted, place = quoted_span(document, (begin, end)), begin
    if found:
        return found[0]
    if not mentions:
        raise LookupError(
            f"{wanted} is no mention: the document has none; annotate a text that names something"
        )
    nearest = sorted(mentions, key=lambda mention: abs(mention.begin - place))[:_SUGGESTIONS]
    raise LookupError(
        f"{wanted} is no mention, or has no name, link or cluster and was left out; "
        f"the nearest are {', '.join(quoted_span(document, mention.span) for mention in nearest)}"
    )


def document_named(documents: Iterable[Document], name: str | None) -> Document:
    """Return the document of that id or IRI, or the only one for None. Raises LookupError or ValueError."""
    documents = list(documents)
    if not documents:
        raise ValueError("the input holds no document; give one that does")
    found = [document for document in documents if name in (None, document.id, str(document.iri))]
    if len(found) == 1:
        return found[0]
    names = ", ".join(repr(str(document.id or document.iri)) for document in documents[:_SUGGESTIONS])
    if name is not None and not found:
        raise LookupError(f"the input has no document {name!r}; choose one such as {names}")
    raise ValueError(f"the input holds {len(found):,} documents; choose one with --document, such as {names}")
