"""Make one mention of a name that a form or a list writes with the surname first: "Alvarez, Maria"."""

import re
from bisect import bisect_left
from itertools import pairwise

from sanaphor.document import Document, Kind, Mention
from sanaphor.names.first_names import folded, is_first_name
from sanaphor.word_index import WordIndex

_WORD = r"[^\W\d_a-z][\w'’-]{1,30}"
_INVERTED = re.compile(
    rf"""(?:^[ \t*•-]{{0,9}}|(?<=[:;])[ \t]{{1,9}})
    (?P<name>(?P<surname>{_WORD}),[ ](?P<first>{_WORD})(?P<initial>[ ][A-Z]\.)?)
    (?P<field_ends>[ \t]{{0,9}}(?:[;(|\t]|\.?\r?$)|,?[ ](?:MD|PhD|RN|DOB)\b)?""",
    re.VERBOSE | re.MULTILINE,
)
_TITLED = re.compile(rf"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? ({_WORD})")


def with_inverted_names(document: Document) -> Document:
    """Put the whole name in the place of the mentions that the front end made of its parts."""
    matches = [match for match in _INVERTED.finditer(document.text) if is_first_name(folded(match["first"]))]
    if not matches:
        return document
    surnames, words = set(_TITLED.findall(document.text)), WordIndex.of_tokens(document.tokens)
    named = sorted((m for m in document.mentions if m.name), key=lambda mention: mention.name or mention.span)
    begins = [(mention.name or mention.span)[0] for mention in named]
    pairs = (pair for pair in pairwise(matches) if pair[0].end() == pair[1].start())
    listed = {match for pair in pairs if pair[0][0].endswith(";") for match in pair}
    wholes, replaced = [], set()
    for match in matches:
        begin, end = span = match.span("name")
        parts = named[bisect_left(begins, begin) : bisect_left(begins, end)]
        is_person = any(p.category == "person" and p.name and p.name[0] == begin for p in parts)
        is_one_name = _is_one_name(match, is_surname=match in listed or match["surname"] in surnames)
        if is_person and is_one_name and not any(part.given for part in parts):
            head = words.touched(span)[0]
            wholes.append([Mention(*span, match["name"], Kind.NAME, head=head, name=span, category="person")])
            replaced |= {span, *(part.span for part in parts)}
    kept = (
        [m for m in cluster.mentions if m.given or m.span not in replaced] for cluster in document.clusters
    )
    return document.grouped([*kept, *wholes])


def _is_one_name(match: re.Match[str], *, is_surname: bool) -> bool:
    """Whether it is not two people, as "Present: Anna, David" is."""
    surname, ending = match["surname"], match["field_ends"]
    if match["initial"] or (surname.isupper() and not match["first"].isupper() and len(surname) > 3):
        return True
    return ending is not None and (is_surname or not is_first_name(folded(surname)))
