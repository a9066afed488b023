"""Many documents on an executor."""
