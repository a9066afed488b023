"""The namespaces of the RDF model, and the prefixes that every query knows."""

from rdflib import Namespace

SANA = Namespace("https://w3id.org/sanaphor#")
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
