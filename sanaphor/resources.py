"""The folders of ontologies, queries and KB data, in a checkout and in a wheel alike."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ONTOLOGIES = _ROOT / "ontologies"
QUERIES = _ROOT / "queries"
TRIPLESTORE = _ROOT / "triplestore"
