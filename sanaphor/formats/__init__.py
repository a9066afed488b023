"""Documents in files: one module for each format, and `table` to find them."""
