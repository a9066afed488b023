"""The built-in front end, which runs our own model."""
