"""What the names of people and organisations say: their parts, their variants, and a likely gender."""
