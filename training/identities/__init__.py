"""Learns what identities are decided by: `frequencies` first, and then `scorer`."""
