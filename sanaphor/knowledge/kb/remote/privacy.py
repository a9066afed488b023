"""Decide which of the phrases that the pipeline looks up may be sent to an endpoint."""

import re
from collections.abc import Iterable

from sanaphor.document import Candidate

_MOST_WORDS = 9
_PARTICLES = frozenset(
    "of the and & de del della di da do dos du la le von van der den bin ibn al y upon".split()
)
# Names have these words in lower case, if at all. With a capital, they mark a heading in Title Case.
_PROSE = frozenset(
    """about after against amid are as at be because been before being but by could despite did does
    during for from had has have her him his how if in into is it its not on over said says she should than
    that their them they this to under was were what when where which while who why with without
    would""".split()
)
_WORD = re.compile(r"(?:[^\W_]|[&'.+!\-–])+[,:]?")
# Enough for a year or a model's number, but not for an account or telephone number.
_MOST_DIGITS = 4


def may_be_sent(phrase: str, known: Iterable[Candidate]) -> bool:
    """Allow a phrase that is spelled as a name, or is a label in the local KB: "Gone with the Wind"."""
    return _is_spelled_as_name(phrase) or (not phrase.islower() and any(c.exact for c in known))


def _is_spelled_as_name(phrase: str) -> bool:
    """True for "Bank of England" and "Apollo 11"; false for "sick Ada" and "Ada In Paris"."""
    words = phrase.split(" ")
    return (
        len(words) <= _MOST_WORDS
        and any(map(str.isupper, phrase))
        and sum(map(str.isdigit, phrase)) <= _MOST_DIGITS
        and not any(word.lower() in _PROSE for word in words[1:] if word.istitle())
        and _PARTICLES.isdisjoint((words[0], words[-1]))
        and all(
            _WORD.fullmatch(word) and (word in _PARTICLES or not word.islower() or word[0].isdigit())
            for word in words
        )
    )
