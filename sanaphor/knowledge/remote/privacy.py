"""Which of the strings that the pipeline looks up may leave the machine."""

import re
from collections.abc import Iterable

from sanaphor.document import Candidate

_MOST_WORDS = 9
_PARTICLES = frozenset(
    "of the and & de del della di da do dos du la le von van der den bin ibn al y upon".split()
)
_WORD = re.compile(r"(?:[^\W_]|[&'.+!\-–])+[,:]?")
# A year or a model's number, but no account's or telephone's.
_MOST_DIGITS = 4


def may_leave(phrase: str, known: Iterable[Candidate]) -> bool:
    """A name is spelled as one, or is a label in the local KB, as "Gone with the Wind" is."""
    return _is_spelled_as_name(phrase) or (not phrase.islower() and any(c.exact for c in known))


def _is_spelled_as_name(phrase: str) -> bool:
    """True for "Bank of England" and "Apollo 11"; false for "sick Ada" and "Ada in Paris"."""
    words = phrase.split(" ")
    return (
        len(words) <= _MOST_WORDS
        and any(map(str.isupper, phrase))
        and sum(map(str.isdigit, phrase)) <= _MOST_DIGITS
        and _PARTICLES.isdisjoint((words[0], words[-1]))
        and all(
            _WORD.fullmatch(word) and (word in _PARTICLES or not word.islower() or word[0].isdigit())
            for word in words
        )
    )
