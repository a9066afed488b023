"""Detect a keyword, such as SERVICE, in a user's SPARQL."""

import re
from itertools import count


def with_keyword_misspelled(sparql: str, keyword: str) -> str:
    """Misspell a word wherever it stands, so that the query still parses only if it was never a keyword.

    pyoxigraph can neither turn SERVICE off nor show a parsed query. This leaves it to the real parser to tell
    a keyword from a string, a name or a comment. The new letters are unused, so names stay distinct.
    """
    unused = (letter for letter in map(chr, count(0x4E00)) if letter not in sparql)
    letters = {keyword[-1]: next(unused), keyword[-1].upper(): next(unused)}
    return re.sub(keyword, lambda word: word[0][:-1] + letters[word[0][-1]], sparql, flags=re.IGNORECASE)
