"""The working graph, and the SPARQL rules that change clusters on it."""
