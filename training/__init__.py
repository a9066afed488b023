"""Rebuilds the shipped model and the starter KB. The product never imports this."""
