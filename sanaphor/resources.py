"""Where the cache and the data folders are. A wheel has them inside the package, a checkout beside it."""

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
