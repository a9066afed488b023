"""Results and progress, laid out for people."""
