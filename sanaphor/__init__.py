"""Turn English text into a knowledge graph of who is who."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.document import Cluster, Document, Mention
    from sanaphor.evaluation.documents import score_documents
    from sanaphor.files.reading import read
    from sanaphor.files.writing import write
    from sanaphor.formats.resolved import resolved_text
    from sanaphor.views.explanation import explain

__all__ = [
    "Cluster",
    "Document",
    "Mention",
    "Sanaphor",
    "explain",
    "read",
    "resolved_text",
    "score_documents",
    "write",
]

# Each name is imported on first use, so that the command line starts at once.
_MODULES = {
    "Sanaphor": "api",
    "Cluster": "document",
    "Document": "document",
    "Mention": "document",
    "explain": "views.explanation",
    "score_documents": "evaluation.documents",
    "read": "files.reading",
    "resolved_text": "formats.resolved",
    "write": "files.writing",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _notebook_view(document: "Document") -> str:
    from sanaphor.views.html import fragment

    return fragment(document)


# `Document` lies below the views and cannot import them, so a notebook learns here how to show one.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _formatter = _shell.display_formatter.formatters["text/html"]
    _formatter.for_type_by_name("sanaphor.document", "Document", _notebook_view)
