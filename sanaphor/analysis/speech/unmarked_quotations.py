"""Find the quotations that have no marks: after "she wrote:" or "she was like,", or opened by a dash."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sanaphor.analysis.speech.lines import FIRST_PERSON, first_paragraph, stripped
from sanaphor.document import Span

_SAYS = "said|says|wrote|writes|added|adds|asked|asks|replied|answered|cried"
_COLON = re.compile(rf":(?:{'|'.join(f'(?<= {verb}:)' for verb in _SAYS.split('|'))})\s{{1,9}}(?=[A-Z])")
_LAST_SENTENCE_END = re.compile(r".*[.?!](?=\s)", re.DOTALL)
_MARK = re.compile(r"""["“”]|\W['’](?!\w)""")
_DASHED_LINE = re.compile(r"—(?<![^\n]—) ?[A-Z][^\n]*")
_TAG = re.compile(rf"(?<=[,?!]) (?:(?:\w+ ){{0,2}})(?:{_SAYS})\b")
# This finds the comma first, since that is quick. `_RETELLING` then checks the words before it.
_RETOLD = re.compile(
    r",(?:(?<=like,)|(?<=said,)|(?<=says,)|(?<=goes,)) ((?:\w+, ){0,2}(?:I|[Mm]y)\b[^.?!\n]*[.?!]?)"
)
_RETELLING = re.compile(
    r"(?<![Aa]s )(?<![Ll]ike )\b(?:[Ss]?[Hh]e|and|(?!It|That|Th?ere|This|Which|What|Having)[A-Z][a-z]+)"
    r"(?:(?:['’]s| is| was)(?: just)? like| said| says| goes)$"
)


def find_unmarked_quotations(text: str, begin: int, end: int) -> Iterator[Span]:
    colons = list(_COLON.finditer(text, begin, end))
    for colon, following in pairwise([*colons, None]):
        if colon:
            start, stop = first_paragraph(text, (colon.end(), following.start() if following else end))
            # The next "Ann said:" may stand in the same paragraph.
            if following and stop == following.start():
                stop = found.end() if (found := _LAST_SENTENCE_END.match(text, start, stop)) else start
            if FIRST_PERSON.search(text, start, stop) and not _MARK.search(text, start, stop):
                yield stripped(text, start, stop)
    for retold in _RETOLD.finditer(text, begin, end):
        is_marked = _MARK.search(text, *retold.span(1))
        if not is_marked and _RETELLING.search(text, max(retold.start() - 40, begin), retold.start()):
            yield retold.span(1)
    lines = list(_DASHED_LINE.finditer(text, begin, end))
    tags = [_TAG.search(text, *line.span()) for line in lines]
    # The items of a list may open with dashes too, but they have no speech verbs.
    if len(lines) > 1 and any(tags):
        for line, tag in zip(lines, tags, strict=True):
            yield stripped(text, line.start(), tag.start() if tag else line.end())
