"""Make one mention of a description and a name that stand side by side: "the mayor, Tom Blake"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sanaphor.analysis.references.replacements import with_replacements
from sanaphor.document import Document, Kind, Mention, Span, text_order
from sanaphor.english import is_office

_GAP = re.compile(r"\s{0,9}[,:–—-]\s{0,9}(?:\d{1,3}\s{0,9},\s{0,9})?")
"""What stands between the two: a comma or a dash, and perhaps an age."""
_OPENING_BRACKET = re.compile(r"\s?\((?![Tt]he\s+[A-Z])")
"""Brackets with "the Buyer" define a term, which is no apposition."""
_CLOSED = re.compile(r"\s{0,9}(?:[,.;:!?()–—-]|$)|\s{1,9}(?:who|whose)\b", re.MULTILINE)
_LIST_GOES_ON = re.compile(r"\s{0,9},?\s{0,9}(?:and|or)\s{1,9}[A-Z]")
_NAMED_CATEGORIES = ("person", "organization", "place", "event", "object", "animal")
_LONGEST_DESCRIPTION = 30


def with_appositions(document: Document) -> Document:
    """Make each apposition one mention that holds both parts, as OntoNotes does, and give it the name.

    Spans that the input gave stay as they are, and only gain the name.
    """
    whole_of: dict[Span, Mention] = {}
    pairs = list(_appositions(document))
    before_a_name = {first.span for first, second in pairs if not _is_description(document, second)}
    for first, second in pairs:
        earlier = whole_of.get(first.span, first)
        # In "Ann Lee, chair, Bo Ray, clerk", the next person's name or office is no part of this one.
        opens_next = second.span in before_a_name or not _is_description(document, second)
        if earlier.apposed and earlier.name != second.name and opens_next:
            continue
        if second.span not in whole_of and (whole := _whole(document, earlier, second)):
            whole_of |= dict.fromkeys((first.span, earlier.span, second.span), whole)
    # Of two appositions around one name, as in "my friend, the mayor, Tom Blake", the outer one stays.
    outermost = {whole.name: whole for whole in sorted(whole_of.values(), key=text_order, reverse=True)}
    whole_of = {span: whole if whole.given else outermost[whole.name] for span, whole in whole_of.items()}
    return with_replacements(document, whole_of) if whole_of else document


def _appositions(document: Document) -> Iterator[tuple[Mention, Mention]]:
    """Yield each mention with the one that is apposed to it. The first may already hold the second."""
    tokens = document.tokens
    mentions = [m for m in document.mentions if m.kind is not Kind.PRONOUN and not m.coordinated]
    at_head = {mention.head: mention for mention in mentions}
    for second in mentions:
        head = second.head or 0
        start = head
        while start and tokens[start - 1].begin >= second.begin:
            start -= 1
        if start < 2 or tokens[start - 1].pos != "PUNCT" or second.category not in _NAMED_CATEGORIES:
            continue
        first = at_head.get(tokens[head].head) if tokens[head].relation == "appos" else None
        if not first or not _fit(document, first, second):
            # The parse may hang a name on the nearest noun: "Virginia" in "the Governor of Virginia".
            before = range(start - 2, max(start - _LONGEST_DESCRIPTION, -1), -1)
            others = (at_head[word] for word in before if word in at_head)
            fitting = (other for other in others if _fit(document, other, second))
            first = next((m for m in fitting if _looks_apposed(document, m, second, start)), None)
        if first:
            yield first, second


def _fit(document: Document, first: Mention, second: Mention) -> bool:
    """Whether one is a description and the other a name, of one single thing."""
    is_plural = any(document.tokens[m.head or 0].tag == "NNS" for m in (first, second))
    # "A bidder" passes for a person until its name shows a company.
    are_agents = {first.category, second.category} == {"person", "organization"} and first.end >= second.end
    if (
        is_plural
        or (first.head or 0) >= (second.head or 0)
        or (first.category != second.category and not are_agents)
    ):
        return False
    if _is_description(document, first) == _is_description(document, second):
        return False
    if first.end >= second.end:
        return True
    is_beside = _GAP.fullmatch(document.text, first.end, second.begin) or _is_bracketed(
        document, first, second
    )
    return bool(is_beside) or first.end > second.begin


def _is_bracketed(document: Document, first: Mention, second: Mention) -> bool:
    """Whether the second stands alone in brackets after a person: "Ann Lee (treasurer)"."""
    bracket = _OPENING_BRACKET.match(document.text, first.end)
    is_enclosed = bracket and bracket.end() == second.begin and document.text.startswith(")", second.end)
    return bool(is_enclosed) and first.category == "person"


def _looks_apposed(document: Document, first: Mention, second: Mention, start: int) -> bool:
    """Whether the punctuation shows an apposition of people, whatever the parse says."""
    text, relation = document.text, document.tokens[second.head or 0].relation
    is_closed = _CLOSED.match(text, second.end) and not _LIST_GOES_ON.match(text, second.end)
    if second.category != "person" or not is_closed or document.word(start - 1) != ",":
        return False
    if first.end >= second.end:
        return relation in ("appos", "flat") and first.end - second.end <= 1
    return (
        relation not in ("conj", "vocative", "list") and document.tokens[first.head or 0].relation != "conj"
    )


def _is_description(document: Document, mention: Mention) -> bool:
    return not mention.name or is_office(document, mention)


def _whole(document: Document, first: Mention, second: Mention) -> Mention | None:
    if first.given != second.given and first.end < second.end:
        return None
    if first.given and second.given:
        return None
    name_is_first = not _is_description(document, first)
    if not name_is_first:
        described = document.text[first.begin : min(first.end, second.begin)].rstrip(" \t\r\n,:–—-(")
        description = first.begin, first.begin + len(described)
    else:
        description = second.span
    named = first if name_is_first else second
    outer = first if first.given or not second.given else second
    end = outer.end if outer.given else max(first.end, second.end + _is_bracketed(document, first, second))
    chances: dict[Span, float] = defaultdict(float)
    for span, chance in (*first.antecedents, *(second.antecedents if named is second else ())):
        if span[1] <= first.begin:
            chances[span] = max(chances[span], chance)
    total = max(sum(chances.values()), 1.0)
    return replace(
        outer,
        end=end,
        text=document.text[outer.begin : end],
        kind=Kind.NAME,
        name=named.name,
        apposed=description,
        category=named.category,
        own_link=named.own_link if not outer.given else outer.own_link,
        link_source=named.link_source if not outer.given else outer.link_source,
        likelihood=max(first.likelihood, second.likelihood),
        antecedents=tuple(sorted(((s, c / total) for s, c in chances.items()), key=lambda pair: -pair[1])),
    )
