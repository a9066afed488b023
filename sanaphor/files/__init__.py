"""Reads and writes documents in files and streams: folders, compression, decoding and safe writing."""
