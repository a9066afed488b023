"""Corrections to the spans of mentions, from hyperlinks and from the names that the KB knows."""
