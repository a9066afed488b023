"""Tie a person to the name that the text gives them: "The driver was named as Liam Kitto"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sanaphor.document import Constraint, Document, Mention

_ADVERB = r"(?:(?:later|since|now|formally|subsequently)\s{1,9})?"
_WAS = rf"(?:is|was|ha[sd]\s{{1,9}}{_ADVERB}been)\s{{1,9}}"
_NAMING = re.compile(
    rf"""(?:\s{{1,9}}{_WAS}|(?P<aside>,\s{{1,9}}(?:who\s{{1,9}}{_WAS})?)){_ADVERB}(?:named|identified)\s{{1,9}}
    (?:(?:locally|only)\s{{1,9}}|by\s[\w\s]{{1,30}}?\s)?as\s{{1,9}}""",
    re.VERBOSE,
)
_CALLED = re.compile(
    rf"""(?:,?\s{{1,9}}(?:who\s{{1,9}}{_WAS})?(?:called|named)|,?\s{{1,9}}whose\s{{1,9}}name\s{{1,9}}(?:is|was)
    |\s{{1,9}}by\s{{1,9}}the\s{{1,9}}name\s{{1,9}}of)\s{{1,9}}""",
    re.VERBOSE,
)
_NAME_IS = re.compile(r"\s{1,9}name\s{1,9}(?:is|was)\s{1,9}")
_IS = re.compile(r",?\s{1,9}(?:is|was|will\s{1,9}be)\s{1,9}(?:(?:now|still)\s{1,9})?")


def with_namings(document: Document) -> Document:
    people = [m for m in document.mentions if m.category == "person" and not m.coordinated]
    constraints = [
        Constraint(name.span, person.span, True, "the text gives that name")
        for name, person in (
            *_named_as(document, people),
            *_called(document, people),
            *_identified(document, people),
        )
    ]
    return replace(document, constraints=(*document.constraints, *constraints))


def _identified(document: Document, people: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Yield the name and the description in "The treasurer is Ann Roe"."""
    tokens = document.tokens
    names = {m.head: m for m in people if m.persons}
    for subject in people:
        token = tokens[subject.head or 0]
        name = names.get(token.head) if token.relation == "nsubj" and token.tag in ("NN", "NNP") else None
        if name and not subject.persons and _IS.fullmatch(document.text, subject.end, name.begin):
            yield name, subject


def _called(document: Document, people: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Yield the name and its bearer in "a man called Ted Rudge" and in "her name is Polly".

    "Called" must lie inside the bearer's mention, which it does not in "The man called Ted on Monday".
    """
    names = {m.begin: m for m in reversed(people) if m.persons}
    for person in (m for m in people if not m.persons):
        head = document.tokens[person.head or 0]
        wording = _CALLED.match(document.text, head.end, person.end) if head.tag == "NN" else None
        if head.relation == "nmod:poss":
            wording = _NAME_IS.match(document.text, person.end)
        if wording and (name := names.get(wording.end())):
            yield name, person


def _named_as(document: Document, people: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    tokens = document.tokens
    subjects = {m.end: m for m in people if tokens[m.head or 0].relation.startswith("nsubj")}
    # In "the boy, named as Kyle Denton", the mention of the boy may go on past the comma.
    before_comma = {tokens[m.head or 0].end: m for m in reversed(people) if not m.persons} | subjects
    names = {m.begin: m for m in reversed(people) if m.persons}
    for naming in _NAMING.finditer(document.text):
        person = (before_comma if naming["aside"] else subjects).get(naming.start())
        if person and (name := names.get(naming.end())):
            yield name, person
