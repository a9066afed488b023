"""The texts, the examples and the reader that `training.linker` uses."""
