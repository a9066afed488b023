"""Users' SPARQL queries, answered in processes that can be stopped."""
