"""Sanaphor as a step in the pipelines of other libraries. Importing a module registers its step."""
