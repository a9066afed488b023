"""Tie the terms that a text defines to their owners: Acme Ltd (the "Supplier"), or an acronym."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sanaphor.analysis.references.replacements import with_replacements
from sanaphor.document import Constraint, Document, Kind, Mention, Span
from sanaphor.english import bare, with_article_and_possessive
from sanaphor.word_index import WordIndex

_TERM = r"[A-Z][\w&.’'-]{0,30}(?:\s{1,9}[A-Z][\w&’'-]{0,30}){0,4}"
_DEFINITION = re.compile(
    rf"""\(\s?(?:
        (?:[a-z][a-z\s,]{{0,60}}?|The\s)?["“'‘](?:[Tt]he\s)?(?P<quoted>{_TERM})[,.]?["”'’][^()]{{0,60}}
      | (?:herein[a-z\s,]{{0,40}}|the\s)(?P<plain>{_TERM})
      | (?P<acronym>[A-Z][A-Za-z&.]{{0,8}}[A-Z]\.?)
    )\s?\)""",
    re.VERBOSE,
)
_OFFICE = re.compile(rf"[Tt]he\s+({_TERM}(?:\s+of\s+{_TERM})?)")
_DESCRIPTION_OF_PARTY = re.compile(
    r"(?:\s?,\s+(?:an?|whose|with|having|residing|of)|\s+of(?=\s+\d))\s[^();\n]{1,200}"
)
_CLOSING_MARKS = re.compile(r"""[\s.,"”'’]{0,9}""")
_BEFORE_TERM = frozenset(("the", "this", "such", "said", '"', "“", "‘", "'"))
_REACH = 300
"""How many characters before its definition the owner of a term may begin."""


class _Definition(NamedTuple):
    term: str
    owner: Mention
    begin: int
    is_acronym: bool = False


def with_defined_terms(document: Document) -> Document:
    """Tie each use of a term to the owner in its latest definition, and mark it as no name to look up."""
    mentions = document.mentions
    definitions = sorted(
        (*_in_brackets(document, mentions), *_offices(document, mentions)), key=lambda d: d.begin
    )
    if not definitions:
        return document
    # The brackets are no part of their owner, since they hold a mention of it.
    trimmed = {
        d.owner.span: _trimmed(document, d)
        for d in definitions
        if d.begin < d.owner.end and not d.owner.given
    }
    definitions = [d._replace(owner=trimmed.get(d.owner.span, d.owner)) for d in definitions]
    document = with_replacements(document, trimmed)
    mentions = document.mentions
    of_term = defaultdict(list)
    for definition in definitions:
        of_term[tuple(definition.term.split())].append(definition)
    owners = {definition.owner.span for definition in definitions}
    uses: dict[Span, Mention] = {}
    constraints = []
    for use, meanings in _uses(document, mentions, of_term):
        latest = bisect_right(meanings, use.begin, key=lambda definition: definition.begin) - 1
        # A heading may use an acronym before the text spells it out.
        if use.span in owners or (latest < 0 and not meanings[0].is_acronym):
            continue
        term, owner, _, is_acronym = meanings[max(latest, 0)]
        use = use if is_acronym else replace(use, kind=Kind.DESCRIPTION, name=None)
        uses[use.span] = replace(use, is_defined=True, category=owner.category, likelihood=1.0)
        constraints.append(Constraint(use.span, owner.span, True, f'the text defines "{term}" so'))
    held = {mention.span for mention in mentions}
    groups = [[uses.get(mention.span, mention) for mention in c.mentions] for c in document.clusters]
    added = ([use] for span, use in uses.items() if span not in held)
    return replace(document.grouped([*groups, *added]), constraints=(*document.constraints, *constraints))


def _trimmed(document: Document, definition: _Definition) -> Mention:
    owner = definition.owner
    text = document.text[owner.begin : definition.begin].rstrip()
    end = owner.begin + len(text)
    return replace(owner, end=end, text=text, name=owner.name and (owner.name[0], min(owner.name[1], end)))


def _in_brackets(document: Document, mentions: Sequence[Mention]) -> Iterator[_Definition]:
    text, begins = document.text, [mention.begin for mention in mentions]
    for found in _DEFINITION.finditer(text):
        start, term = found.start(), found[found.lastgroup or 0].rstrip(".")
        nearby = mentions[bisect_right(begins, start - _REACH) : bisect_right(begins, start - 1)]
        nearby = [m for m in nearby if m.kind is not Kind.PRONOUN and (m.name or m.span)[0] < start]
        if found["acronym"]:
            owners = [m for m in nearby if _ends_at(document, m, start) and _abbreviates(term, m, start)]
            owners.sort(key=lambda mention: (not mention.name, -mention.begin))
        else:
            # In 'Acme, a firm based in Leeds (the "Supplier")', the term is not the town.
            parties = [
                m for m in nearby if m.name and _DESCRIPTION_OF_PARTY.fullmatch(text, m.name[1], start)
            ]
            ending = [m for m in nearby if _ends_at(document, m, start)]
            ending.sort(key=lambda mention: (mention.coordinated, not mention.name, mention.begin))
            owners = [m for m in parties if m.category in ("person", "organization")][-1:] + ending
        if owners:
            yield _Definition(
                term, owners[0], start, bool(found["acronym"]) or _is_short_name(term, owners[0])
            )


def _ends_at(document: Document, mention: Mention, bracket: int) -> bool:
    """Whether the mention, or its name, ends just before the bracket. The mention may hold the bracket."""
    ends = (mention.end, mention.name[1] if mention.name else document.tokens[mention.head or 0].end)
    return any(end <= bracket and _CLOSING_MARKS.fullmatch(document.text, end, bracket) for end in ends)


def _abbreviates(acronym: str, mention: Mention, bracket: int) -> bool:
    """Whether the acronym's letters come in this order in the phrase, the first as a word's initial."""
    letters = [letter for letter in acronym.lower() if letter.isalpha()]
    words = bare(mention.text[: bracket - mention.begin]).lower().split()
    start = next((index for index, word in enumerate(words) if word[0] == letters[0]), len(words))
    remaining = iter(" ".join(words[start:]))
    return start < len(words) - 1 and all(letter in remaining for letter in letters)


def _is_short_name(term: str, owner: Mention) -> bool:
    """A term that repeats the first word of its owner's name stays a name: Acme Ltd ("Acme")."""
    return (bool(owner.name) and bare(owner.text).startswith(term)) or term.isupper()


def _offices(document: Document, mentions: Sequence[Mention]) -> Iterator[_Definition]:
    """An apposition with capitals defines a term too: "the Claimant, Ms Okafor"."""
    for mention in mentions:
        if mention.apposed and (office := _OFFICE.fullmatch(document.text, *mention.apposed)):
            yield _Definition(office[1], mention, mention.end)


def _uses(
    document: Document, mentions: Sequence[Mention], of_term: dict[tuple[str, ...], list[_Definition]]
) -> Iterator[tuple[Mention, list[_Definition]]]:
    """Yield a mention for each place where a term stands by itself, with the definitions of that term."""
    words, tokens, index = document.words, document.tokens, WordIndex.of_tokens(document.tokens)
    at_head = {mention.head: mention for mention in mentions if not mention.coordinated}
    first_words = {term[0] for term in of_term}
    lengths = sorted({len(term) for term in of_term}, reverse=True)
    for first in (first for first, word in enumerate(words) if word in first_words):
        term = next((t for n in lengths if (t := tuple(words[first : first + n])) in of_term), None)
        if term is None or _is_in_longer_name(document, first, last := first + len(term) - 1):
            continue
        found = next((at_head[word] for word in range(first, last + 1) if word in at_head), None)
        before = words[index.first_and_last(found.span)[0] : first] if found else []
        if found and _BEFORE_TERM.issuperset(map(str.lower, before)) and not found.apposed:
            yield found, of_term[term]
        elif not found and tokens[last].relation not in ("compound", "appos", "amod"):
            a, b = with_article_and_possessive(words, tokens, first, last)
            begin, end, name = tokens[a].begin, tokens[b].end, (tokens[first].begin, tokens[last].end)
            yield (
                Mention(begin, end, document.text[begin:end], Kind.NAME, head=last, name=name),
                of_term[term],
            )


def _is_in_longer_name(document: Document, first: int, last: int) -> bool:
    """ "Company" is no use of the term in "Company Policy", nor in "Ford Motor Company"."""
    tokens = document.tokens
    neighbours = [(first - 1, first), (last + 1, last)]
    return any(
        0 <= other < len(tokens)
        and tokens[other].pos in ("PROPN", "NOUN")
        and document.word(other)[0].isupper()
        and (tokens[other].head == own or tokens[own].head == other)
        for other, own in neighbours
    )
