"""The formats with one token on each line: CoNLL-2012 and CoNLL-U."""
