"""Ways out of a store: graph files, tables, documents with their corrections, and other triple stores."""
