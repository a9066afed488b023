"""Who says each "I" in a quotation."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from sanaphor.document import Document, Kind, Mention
from sanaphor.english import PRONOUNS

_SAYS = (
    "said|says|asked|asks|replied|answered|added|adds|wrote|writes|cried|shouted|whispered|explained|stated"
)
_QUOTATION = re.compile(r'["“]([^"“”]{1,2000})["”]')
_VERB_BEFORE = re.compile(rf"\b(?:{_SAYS})\s*[,:]?\s*$")
_VERB_AFTER = re.compile(rf"[\s,]*(?:[\w.’'-]+\s+){{0,3}}?({_SAYS})\b")
_REACH = 30


def speakers(document: Document, mentions: Sequence[Mention]) -> Iterator[tuple[int, int]]:
    """Yield the index of each such pronoun, with that of the subject of the verb that reports it."""
    text, tokens = document.text, document.tokens
    pronouns = [i for i, m in enumerate(mentions) if m.kind is Kind.PRONOUN and _is_speaker(m.text)]
    if not pronouns:
        return
    subject_of = {
        tokens[tokens[m.head].head or 0].begin: index
        for index, m in reversed(list(enumerate(mentions)))
        if m.head is not None and tokens[m.head].relation == "nsubj" and m.category == "person"
    }
    begins = [mentions[index].begin for index in pronouns]
    for quotation in _QUOTATION.finditer(text):
        start, end = quotation.span()
        before = _VERB_BEFORE.search(text, max(start - _REACH, 0), start)
        # After a full stop, the next verb reports the next quotation.
        after = (
            None if quotation[1].rstrip().endswith(".") else _VERB_AFTER.match(text, end, end + 3 * _REACH)
        )
        verb = before.start() if before else after.start(1) if after else None
        if verb in subject_of and not mentions[subject_of[verb]].coordinated:
            inside = pronouns[bisect_left(begins, start) : bisect_left(begins, end)]
            yield from ((pronoun, subject_of[verb]) for pronoun in inside)


def _is_speaker(word: str) -> bool:
    pronoun = PRONOUNS.get(word.lower())
    return pronoun is not None and pronoun.subject == "i"
