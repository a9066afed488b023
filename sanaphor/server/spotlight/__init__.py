"""Results in the shape that DBpedia Spotlight's clients expect."""
