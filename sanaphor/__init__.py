"""Turn English text into a knowledge graph of who is who."""

import sys
from importlib import import_module

# `typing` takes a while to import, and Ctrl-C is not handled yet at this point.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from sanaphor.api import Sanaphor as Sanaphor
    from sanaphor.document import Cluster as Cluster
    from sanaphor.document import Document as Document
    from sanaphor.document import Mention as Mention
    from sanaphor.evaluation.documents import score_documents as score_documents
    from sanaphor.files.reading import read as read
    from sanaphor.files.writing import write as write
    from sanaphor.formats.chunks import chunks as chunks
    from sanaphor.formats.resolved import resolved_text as resolved_text
    from sanaphor.formats.tables.plain import mention_rows as mention_rows
    from sanaphor.views.explanation import explain as explain

# Each name is imported on first use, so that the command line starts at once.
_MODULES = {
    "Sanaphor": "api",
    "Cluster": "document",
    "Document": "document",
    "Mention": "document",
    "chunks": "formats.chunks",
    "explain": "views.explanation",
    "score_documents": "evaluation.documents",
    "mention_rows": "formats.tables.plain",
    "read": "files.reading",
    "resolved_text": "formats.resolved",
    "write": "files.writing",
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _notebook_view(document: "Document") -> str:
    from sanaphor.views.html import fragment

    return fragment(document)


# The module of `Document` may not import the views, so its display in notebooks is registered here.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _formatter = _shell.display_formatter.formatters["text/html"]
    _formatter.for_type_by_name("sanaphor.document", "Document", _notebook_view)
