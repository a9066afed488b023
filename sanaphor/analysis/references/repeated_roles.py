"""Tie "the plumber" to the one whom an apposition has just called "a plumber"."""

from dataclasses import replace

from sanaphor.document import Constraint, Document, Kind, Mention
from sanaphor.english import bare
from sanaphor.word_index import WordIndex

_REACH = 1500
"""How many characters after the apposition the noun still means that one."""


def with_repeated_roles(document: Document) -> Document:
    mentions = document.mentions
    if not any(mention.apposed for mention in mentions):
        return document
    words = WordIndex.of_tokens(document.tokens)
    holders: dict[str, Mention] = {}
    constraints = []
    for mention in mentions:
        if mention.apposed:
            described = words.touched(mention.apposed)
            head = next(
                (word for word in described if document.tokens[word].head not in described), described[0]
            )
            holders[document.word(head).lower()] = mention
        elif mention.kind is Kind.DESCRIPTION and mention.category in ("person", "organization"):
            noun = document.word(mention.head or 0).lower()
            is_bare = mention.text[:4].lower() == "the " and bare(mention.text).lower() == noun
            holder = holders.get(noun)
            # After "another plumber", the noun no longer tells who is meant.
            if not is_bare:
                holders.pop(noun, None)
            elif holder and not mention.is_defined and 0 < mention.begin - holder.end < _REACH:
                constraints.append(Constraint(mention.span, holder.span, True, f"the text names the {noun}"))
    return replace(document, constraints=(*document.constraints, *constraints))
