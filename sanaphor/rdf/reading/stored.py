"""Read a Document from the graph in which a store keeps it."""

from typing import Any

import pyoxigraph as ox

from sanaphor.document import Document
from sanaphor.rdf.reading.nodes import nodes_of_rows
from sanaphor.rdf.reading.reader import document_of
from sanaphor.vocabulary import PREFIXES

# Most of the time goes into looking up the strings of each triple. The half that is left out here only
# repeats the offsets in our IRIs. A page is named by its number, and so needs its indexes.
_NEEDED = """
SELECT ?s ?p ?o WHERE {
  {
    ?s ?p ?o
    MINUS { VALUES ?p { nif:beginIndex nif:endIndex nif:anchorOf nif:referenceContext nif:sentence } }
    MINUS { VALUES ?o { nif:OffsetBasedString nif:Phrase } }
  }
  UNION { ?s a sana:Page LATERAL { ?s ?p ?o } }
}
"""


def stored_document(database: ox.Store, iri: ox.NamedNode) -> Document:
    """Return the document that the writer put into this graph, about twice as fast as `reader.documents`."""
    rows: Any = database.query(_NEEDED, prefixes=PREFIXES, default_graph=iri)
    graph, prefix = nodes_of_rows(rows), f"{iri.value}#offset_"
    strings = [node for name, node in graph.items() if name.startswith(prefix)]
    context = next(node for node in strings if "nif:isString" in node.value_of)
    return document_of(context, strings, graph, is_trusted=True)
