"""Tie the news's "the 34-year-old" and "the mother of two" to the one person who was just named."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from sanaphor.document import Constraint, Document, Gender, Kind, Mention, Span
from sanaphor.english import is_plural, personal_name, stated_gender

_EPITHET = re.compile(
    r"The (?:\d\d[- ]year[- ]old|(?:mother|father|mum|dad)[- ]of[- ](?:one|two|three|four|five|six))\b"
)


def with_epithets(document: Document) -> Document:
    """Add a constraint for each epithet for which the network has no likely antecedent."""
    if not _EPITHET.search(document.text):
        return document
    people = [
        m
        for m in document.mentions
        if m.category == "person" and m.kind is not Kind.PRONOUN and not is_plural(document, m)
    ]
    begins, sentences = [m.begin for m in people], [sentence.begin for sentence in document.sentences]
    name_of: dict[Span, Mention] = {m.span: m for m in people if m.persons}
    constraints = []
    for index, mention in enumerate(people):
        if mention.name or not _EPITHET.match(mention.text) or sum(p for _, p in mention.antecedents) > 0.5:
            continue
        last_sentence = sentences[max(bisect_right(sentences, mention.begin) - 2, 0)]
        before = people[bisect_left(begins, last_sentence) : index]
        name = name_of.get(before[0].span) if len(before) == 1 else None
        if name and _gender_fits(document, mention, name):
            constraints.append(Constraint(mention.span, name.span, True, "nobody else was just named"))
            name_of[mention.span] = name
    return replace(document, constraints=(*document.constraints, *constraints))


def _gender_fits(document: Document, epithet: Mention, name: Mention) -> bool:
    gender, odds = stated_gender(document, epithet), personal_name(document, name).female_log_odds
    return gender is None or (odds >= 0 if gender is Gender.FEMALE else odds <= 0)
