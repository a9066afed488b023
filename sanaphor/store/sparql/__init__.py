"""SPARQL over a store, and its answers in rdflib's terms."""
