"""Convert a Document to RDF (`writer`), and RDF to Documents (`reading`)."""
