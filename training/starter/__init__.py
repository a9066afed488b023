"""What the starter KB takes from public lists and dumps, on top of what it learns from Wikipedia's text."""
