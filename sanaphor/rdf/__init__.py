"""The one mapping between a Document and RDF: `writer` goes there, `reader` comes back."""
