"""Measures of how well a response agrees with a key."""
