"""Turn English text into a knowledge graph of who is who."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sanaphor.api import Sanaphor
    from sanaphor.document import Cluster, Document, Mention
    from sanaphor.evaluation.documents import score_documents
    from sanaphor.formats.reading import read
    from sanaphor.formats.writing import write

__all__ = ["Cluster", "Document", "Mention", "Sanaphor", "read", "score_documents", "write"]

# Each name is imported on first use, so that the command line starts at once.
_MODULES = {
    "Sanaphor": "api",
    "Cluster": "document",
    "Document": "document",
    "Mention": "document",
    "score_documents": "evaluation.documents",
    "read": "formats.reading",
    "write": "formats.writing",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
