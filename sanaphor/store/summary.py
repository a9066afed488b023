"""What a store holds, a row for each document."""

import pyoxigraph as ox

from sanaphor.store.query import Answer, run_query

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


def summarize_documents(database: ox.Store) -> Answer:
    return run_query(database, _SUMMARY)
