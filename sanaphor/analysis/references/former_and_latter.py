"""Tie "the former" and "the latter" to the two people whom the text has just named."""

import re
from bisect import bisect_right
from dataclasses import replace

from sanaphor.document import Constraint, Document

_WORDING = re.compile(r"[Tt]he\s+(former|latter)(?:['’]s)?")
_MOST_MENTIONS_BACK = 30


def with_former_and_latter(document: Document) -> Document:
    """Add a constraint where the sentence, or else it and the one before, names just two people."""
    if not _WORDING.search(document.text):
        return document
    mentions, begins = document.mentions, [sentence.begin for sentence in document.sentences]
    constraints = []
    for index, mention in enumerate(mentions):
        if not (wording := _WORDING.fullmatch(mention.text)) or mention.category != "person":
            continue
        sentence = bisect_right(begins, mention.begin) - 1
        named = [m for m in mentions[max(index - _MOST_MENTIONS_BACK, 0) : index] if m.persons]
        for start in (begins[sentence], begins[max(sentence - 1, 0)]):
            people = list({m.persons: m for m in named if m.begin >= start}.values())
            if len(people) == 2:
                meant = people[wording[1] == "latter"]
                constraints.append(Constraint(mention.span, meant.span, True, f"that is the {wording[1]}"))
                break
    return replace(document, constraints=(*document.constraints, *constraints))
