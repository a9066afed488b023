"""Refuses wikitext that would stall the parser, which reads to the end for each unclosed bracket or tag."""

import re
from collections import Counter

_MOST_OPEN = 1_000
_MARK = re.compile(
    r"\{[{|]|\}\}|\|\}(?!\})|\[\[|\]\]?|\[(?=[a-z]*+:|//)|</[a-z]++"
    # The parser needs no end for the tags that are left out here.
    r"|<(?!(?:br|d[dt]|hr|li|t[dhr]|wbr)\b)[a-z]++(?![^<>]*+(?<=/)>)"
)
_OPENING_OF = {"}}": "{{", "|}": "{|", "]]": "[[", "]": "["}
# The parser recurses for each of these braces, and for each "=" in a heading.
_RUN = re.compile(r"\{{40}")
_HEADING = re.compile(r"\n=(?:[^=\n]*+=){1000}")


def check_markup(wikitext: str) -> None:
    """Raises ValueError, with the cause, for markup that would stall the parser or overflow its stack."""
    if _RUN.search(wikitext) or _HEADING.search("\n" + wikitext.replace("\r", "\n")):
        raise ValueError('it has 40 braces in a row, or a heading with a thousand "="; mend its markup')
    if sum(map(wikitext.count, "[{<")) <= _MOST_OPEN:
        return
    opened: Counter[str] = Counter()
    total = 0
    for mark in _MARK.findall(wikitext.lower()):
        opening = _OPENING_OF.get(mark) or mark.replace("/", "")
        step = 1 if mark == opening else -bool(opened[opening])
        opened[opening] += step
        if (total := total + step) > _MOST_OPEN:
            raise ValueError(
                f"more than {_MOST_OPEN:,} of its brackets and tags are open at once; close them"
            )
