"""From packed files in any syntax of RDF to quads."""
