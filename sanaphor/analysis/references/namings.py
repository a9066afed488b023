"""Tie a person to the name that the text gives them: "The driver was later named as Liam Kitto"."""

import re
from dataclasses import replace

from sanaphor.document import Constraint, Document

_ADVERB = r"(?:(?:later|since|now|formally|subsequently)\s{1,9})?"
_WAS = rf"(?:is|was|ha[sd]\s{{1,9}}{_ADVERB}been)\s{{1,9}}"
_NAMING = re.compile(
    rf"""(?:\s{{1,9}}{_WAS}|(?P<aside>,\s{{1,9}}(?:who\s{{1,9}}{_WAS})?)){_ADVERB}(?:named|identified)\s{{1,9}}
    (?:(?:locally|only)\s{{1,9}}|by\s[\w\s]{{1,30}}?\s)?as\s{{1,9}}""",
    re.VERBOSE,
)


def with_namings(document: Document) -> Document:
    namings = list(_NAMING.finditer(document.text))
    if not namings:
        return document
    tokens = document.tokens
    people = [m for m in document.mentions if m.category == "person" and not m.coordinated]
    subjects = {m.end: m for m in people if tokens[m.head or 0].relation.startswith("nsubj")}
    # In "the boy, named as Kyle Denton", the mention of the boy may go on past the comma.
    before_comma = {tokens[m.head or 0].end: m for m in reversed(people) if not m.persons} | subjects
    names = {m.begin: m for m in reversed(people) if m.persons}
    constraints = [
        Constraint(name.span, person.span, True, "the text gives that name")
        for naming in namings
        if (person := (before_comma if naming["aside"] else subjects).get(naming.start()))
        and (name := names.get(naming.end()))
    ]
    return replace(document, constraints=(*document.constraints, *constraints))
