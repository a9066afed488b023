"""Show documents as self-contained HTML: the text, who is in it, and an explanation of each mention."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from sanaphor.document import Document
from sanaphor.views.html.article import Article
from sanaphor.views.html.panel import explanation_html

__all__ = ["content_policy", "explanation_html", "fragment", "page"]

STYLE = Path(__file__).with_name("view.css").read_text(encoding="utf-8")
SCRIPT = Path(__file__).with_name("view.js").read_text(encoding="utf-8")


def content_policy(also: str = "") -> str:
    """Return a Content-Security-Policy that allows the view's style and script, and the sources `also`."""
    style, script = (f"'sha256-{b64encode(sha256(c.encode()).digest()).decode()}'" for c in (STYLE, SCRIPT))
    others = also or "'none'"
    return f"default-src {others}; style-src {style} {also}; script-src {script} {also}; base-uri 'none'"


def page(documents: Iterable[Document]) -> Iterator[str]:
    """Yield a whole page, a document at a time."""
    yield (
        '<!doctype html>\n<html lang="en" class="sanaphor-page">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{content_policy()}">\n'
        f"<title>Sanaphor</title>\n<style>{STYLE}</style>\n<script>{SCRIPT}</script>\n<main>\n"
    )
    yield from (Article(document).whole() for document in documents)
    yield "</main>\n</html>\n"


def fragment(document: Document) -> str:
    """Return one document's HTML for a notebook. Without scripts, the colours and tooltips still show."""
    return f"<style>{STYLE}</style>{Article(document).whole()}<script>{SCRIPT}</script>"
