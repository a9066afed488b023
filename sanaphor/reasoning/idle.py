"""Lone descriptions that no default rule can join to anything. They are half of all mentions."""

from dataclasses import replace

from sanaphor.document import Document, Kind, Mention
from sanaphor.reasoning.properties import date, definite_noun


def without_idle_mentions(document: Document) -> Document:
    def is_idle(mention: Mention) -> bool:
        is_kept = mention.given or mention.coordinated or mention.kind is not Kind.DESCRIPTION
        return not (is_kept or definite_noun(document, mention) or date(document, mention))

    kept = (c for c in document.clusters if len(c.mentions) > 1 or not is_idle(c.mentions[0]))
    return replace(document, clusters=tuple(kept))
