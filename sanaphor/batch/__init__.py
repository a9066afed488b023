"""Annotates many documents at once, in threads, in processes or on a cluster."""
