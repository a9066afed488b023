"""Small pieces of HTML that all parts of the view share."""

from html import escape

from sanaphor.document import Span
from sanaphor.views.printable import printable


def text(words: str, longest: int | None = None) -> str:
    """Return the words as HTML, safe in an attribute too. With `longest`, an ellipsis stands for the rest."""
    if longest and len(words) > longest:
        words = words[:longest].rstrip() + "…"
    return escape(printable(words))


def offsets(span: Span) -> str:
    """Return "BEGIN:END", by which the view's script and the server name a mention."""
    return f"{span[0]}:{span[1]}"
