"""The folders of ontologies, queries and KB data, in a checkout and in a wheel alike; and the cache."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ONTOLOGIES = _ROOT / "ontologies"
QUERIES = _ROOT / "queries"
TRIPLESTORE = _ROOT / "triplestore"


def cache_folder() -> Path:
    return Path(os.environ.get("SANAPHOR_CACHE") or user_cache_path("sanaphor"))
