"""The addresses under /api. They serve the page alone, and change with it."""
