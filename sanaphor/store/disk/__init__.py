"""The files of the database: closing, copying and compressing them."""
