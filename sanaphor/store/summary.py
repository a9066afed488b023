"""What a store holds: a row for each document, and the size of its KB."""

from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox

from sanaphor.store.loaded import OWN_LAYER, LoadedFile, loaded_files, unfinished
from sanaphor.store.sparql.query import Answer, run_query
from sanaphor.store.store import Store
from sanaphor.store.version import kb_version
from sanaphor.vocabulary import PREFIXES

_SUMMARY = """
SELECT ?document ?characters (COUNT(?mention) AS ?mentions)
       (COUNT(DISTINCT ?cluster) AS ?clusters) (COUNT(DISTINCT ?entity) AS ?entities)
WHERE {
  GRAPH ?document { ?context a nif:Context ; nif:endIndex ?characters }
  OPTIONAL {
    GRAPH ?document { ?mention sana:inCluster ?cluster OPTIONAL { ?mention itsrdf:taIdentRef ?entity } }
  }
}
GROUP BY ?document ?characters
ORDER BY ?document
"""
_COUNTED = {
    "labels": "{ ?s rdfs:label ?o } UNION { ?s sana:label ?o }",
    "redirects and identities": "?s sana:canonical ?o",
    "link texts": "?s sana:refersTo ?o",
    "types": "{ ?s sana:type ?o } UNION { ?stated rdfs:subPropertyOf sana:type LATERAL { ?s ?stated ?o } }",
    "classes": "?s sana:ancestor ?s",
}


@dataclass(frozen=True)
class KBSummary:
    version: str
    counts: dict[str, int]
    files: list[LoadedFile]
    unfinished: bool
    """Whether a load was cut short, so that the KB lacks a part of what its files say."""


def summarize_kb(store: Store) -> KBSummary:
    """Count what the KB holds. This scans it, which takes minutes for a whole dump."""
    database, files = store.database, loaded_files(store.database)
    layer: list[Any] = [ox.DefaultGraph(), OWN_LAYER]
    counts = {}
    for name, pattern in _COUNTED.items():
        query = f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}"
        rows: Any = database.query(query, prefixes=PREFIXES, default_graph=layer)
        counts[name] = int(next(rows)[0].value)
    is_unfinished = bool(unfinished(database)) or not all(file.complete for file in files)
    return KBSummary(kb_version(database), counts | {"documents": len(store.iris())}, files, is_unfinished)


def summarize_documents(database: ox.Store) -> Answer:
    return run_query(database, _SUMMARY)
