"""Dumps and Wikipedia pages into a knowledge base."""
