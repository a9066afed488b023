"""Joins the clusters of all documents into identities, one change at a time."""
