"""Dumps and users' own files into a store. `files` has the calls."""
