"""The features by which the default linker scores each candidate of a name."""
