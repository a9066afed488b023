"""Sanaphor says who is who in English text."""
