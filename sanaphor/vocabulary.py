"""The namespaces of the RDF model, and the prefixes that every query knows."""

import re
from difflib import get_close_matches

from rdflib import Namespace, URIRef

from sanaphor.resources import ONTOLOGIES

# A pattern finds the declarations in a millisecond, where a Turtle parser would slow every start.
_DECLARED = frozenset(
    name for file in ONTOLOGIES.glob("*.ttl") for name in re.findall(r"\nsana:(\w+)", file.read_text("utf-8"))
)


class _DeclaredNamespace(Namespace):
    def term(self, name: str) -> URIRef:
        """Raise AttributeError unless a file in `ontologies/` declares the term, or it is a column's."""
        if name not in _DECLARED and not name.startswith("column_"):
            close = get_close_matches(name, _DECLARED, n=1)
            advice = f"did you mean sana:{close[0]}?" if close else f"the files in {ONTOLOGIES} list them"
            raise AttributeError(f"sana:{name} is not one of Sanaphor's terms; {advice}")
        return super().term(name)


SANA = _DeclaredNamespace("https://w3id.org/sanaphor#")
LEARNED = Namespace("https://w3id.org/sanaphor/source/wikipedia#")
NIF = Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITSRDF = Namespace("http://www.w3.org/2005/11/its/rdf#")
DBR = Namespace("http://dbpedia.org/resource/")
DBO = Namespace("http://dbpedia.org/ontology/")
YAGO = Namespace("http://yago-knowledge.org/resource/")

PREFIXES = {
    "sana": str(SANA),
    "learned": str(LEARNED),
    "nif": str(NIF),
    "itsrdf": str(ITSRDF),
    "dbr": str(DBR),
    "dbo": str(DBO),
    "yago": str(YAGO),
    "fb": "http://rdf.freebase.com/ns/",
    "schema": "http://schema.org/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}


def prefixed(iri: str) -> str:
    """Return "nif:anchorOf" for that term's IRI, or the IRI itself if none of our prefixes fits."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    return f"{PREFIX_OF[iri[:cut]]}:{iri[cut:]}" if iri[:cut] in PREFIX_OF else iri
