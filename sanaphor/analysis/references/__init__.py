"""What the wording settles about mentions: appositions, defined terms, and whose name is whose."""
