"""Oxigraph on disk: the folder and its lock, the documents in it, and queries over it."""
