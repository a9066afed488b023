"""From paths and streams to documents and back: folders, compression, decoding and safe writing."""
