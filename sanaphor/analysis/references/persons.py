"""Work out which people a text names, and which of them each name can mean."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sanaphor.document import Document, Mention, Span, changed
from sanaphor.english import personal_name, plain
from sanaphor.names.nicknames import full_names
from sanaphor.names.person import PersonName, may_be_same_person

_OTHER_NAME = re.compile(
    r"""[\s,(;]{1,9}(?:(?:who\s+)?(?:is|was)\s+)?(?:\w+\s+)?
    (?:born|n[ée]e|alias|aka|a\.k\.a\.|nicknamed|(?:known|writing|wrote|writes|performing)\s+as
      |known\s+by\s+(?:his|her|their|the)\s+\w+\s+name|real\s+name(?:\s+is)?)[\s,:"“'‘]{1,9}""",
    re.VERBOSE,
)
_NICKNAME_IN_BRACKETS = re.compile(r"""\s?\(["“'‘]""")
_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?)\s+$")
_MOST_NAMESAKES = 50
"""A name is compared with this many people who share a word with it, the latest first."""
_HEADING_LENGTH = 100
_IN_FAMILIES = ("jr", "sr", "ii", "iii")


@dataclass(slots=True)
class _Person:
    label: str
    names: list[PersonName] = field(default_factory=list)
    aliases: list[PersonName] = field(default_factory=list)

    def may_bear(self, name: PersonName) -> bool:
        """Whether the name fits one of this person's names, and contradicts none of them."""
        if any(may_be_same_person(name, alias) for alias in self.aliases):
            return True
        fits = [may_be_same_person(name, known) for known in self.names]
        clashes = (
            (name.is_full and known.is_full)
            or (name.titled_gender and known.titled_gender not in (None, name.titled_gender))
            for known, fit in zip(self.names, fits, strict=True)
            if not fit
        )
        return any(fits) and not any(clashes)


def with_persons(document: Document) -> Document:
    """Set `Mention.persons` on each person's name. A short name may fit several people."""
    mentions = [mention for mention in document.mentions if mention.name and not mention.inside_name]
    name_of = _personal_names(document, mentions)
    if not name_of:
        return document
    named = [mention for mention in mentions if mention.span in name_of]
    alias_of = {
        name_of[b.span]: name_of[a.span]
        for a, b in pairwise(named)
        if _introduces_alias(document, a, b) and name_of[a.span] != name_of[b.span]
    }
    labels: dict[PersonName, str] = {}
    for mention in named:
        labels.setdefault(name_of[mention.span], plain(document.text[slice(*mention.name or mention.span)]))
    plain_first = _without_generation(document, named, name_of)
    persons = _persons_of_names(labels, alias_of, plain_first, set(_set_apart(document, named, name_of)))

    def with_person(mention: Mention) -> Mention:
        name = name_of.get(mention.span)
        return changed(mention, persons=persons[name], category="person") if name else mention

    return document.map_mentions(with_person)


def _personal_names(document: Document, mentions: Sequence[Mention]) -> dict[Span, PersonName]:
    """Parse the names that the front end mostly takes for a person's, and the short forms of those."""
    text, votes, parsed = document.text, Counter[tuple[str, ...]](), {}
    for mention in mentions:
        name = personal_name(document, mention)
        # "The Claimant" and "the Iron Lady" are no personal names, though "the Reverend Ada King" is.
        has_article = _ARTICLE.search(text, mention.begin, (mention.name or mention.span)[0])
        if mention.is_defined or (has_article and not (name.title and name.is_full)):
            continue
        if name.words and document.tokens[mention.head or 0].tag != "NNPS":
            parsed[mention.span] = name, mention.category == "person"
            votes[name.words] += 1 if mention.category == "person" else -1
    surnames = {words[-1] for words, vote in votes.items() if len(words) > 1 and vote > 0}
    return {
        span: name
        for span, (name, is_person) in parsed.items()
        if votes[name.words] > 0
        or (is_person and (name.title or votes[name.words] == 0 or name.words[0] in surnames))
    }


def _introduces_alias(document: Document, a: Mention, b: Mention) -> bool:
    start, stop = (a.name or a.span)[1], (b.name or b.span)[0]
    return any(
        pattern.fullmatch(document.text, start, stop) for pattern in (_OTHER_NAME, _NICKNAME_IN_BRACKETS)
    )


def _without_generation(
    document: Document, named: Sequence[Mention], name_of: dict[Span, PersonName]
) -> set[tuple[str, ...]]:
    """Return the full names that first come with no "Jr" or "II". With one, they mean someone else."""
    first_uses: dict[tuple[str, ...], PersonName] = {}
    for mention in named:
        is_heading = mention.end < _HEADING_LENGTH and "\n" in document.text[mention.end : mention.end + 2]
        if not is_heading:
            first_uses.setdefault(name_of[mention.span].words, name_of[mention.span])
    return {words for words, name in first_uses.items() if name.is_full and not name.generation}


def _set_apart(
    document: Document, named: Sequence[Mention], name_of: dict[Span, PersonName]
) -> Iterator[frozenset[PersonName]]:
    """Yield the pairs of names that one sentence uses for two people, though they could be one person's.

    They are those of "Anna Berg met Ms Berg", and of "G. Berg said that Mrs Berg had left".
    """
    begins = [sentence.begin for sentence in document.sentences]
    for a, b in pairwise(named):
        first, second = name_of[a.span], name_of[b.span]
        if (
            first == second
            or a.end > b.begin
            or bisect_right(begins, a.begin) != bisect_right(begins, b.begin)
        ):
            continue
        subject, other = document.tokens[a.head or 0], document.tokens[b.head or 0]
        share_verb = subject.relation == "nsubj" and other.relation == "obj" and subject.head == other.head
        has_no_gender = len(first.words[0]) == 1 and not first.titled_gender
        if share_verb or (has_no_gender and second.titled_gender):
            yield frozenset((first, second))


def _persons_of_names(
    labels: dict[PersonName, str],
    alias_of: dict[PersonName, PersonName],
    plain_first: set[tuple[str, ...]],
    apart: set[frozenset[PersonName]],
) -> dict[PersonName, tuple[str, ...]]:
    """The fullest names found people first, so that a short name sees everyone whom it could mean."""
    with_key: dict[str, list[_Person]] = defaultdict(list)
    found: dict[PersonName, list[_Person]] = {}
    taken_labels = Counter[str]()

    def specificity(name: PersonName) -> tuple[int, ...]:
        spelled_out = sum(len(word) > 1 for word in name.words)
        return (
            name.is_full,
            name not in alias_of,
            bool(name.generation),
            spelled_out,
            bool(name.titled_gender),
        )

    for name in sorted(labels, key=specificity, reverse=True):
        keys = list(_keys(name))
        nearby = {id(person): person for key in keys for person in with_key[key][-_MOST_NAMESAKES:]}
        fitting = [person for person in nearby.values() if person.may_bear(name)]
        fitting = [p for p in fitting if all(frozenset((name, n)) not in apart for n in p.names)]
        if name.words in plain_first and not name.generation:
            fitting = [p for p in fitting if all(n.generation not in _IN_FAMILIES for n in p.names)]
        if (main := found.get(alias_of[name]) if name in alias_of else None) and len(main) == 1:
            fitting = main
            main[0].aliases.append(name)
        elif not fitting:
            label = labels[name]
            taken_labels[label] += 1
            fitting = [
                _Person(label if taken_labels[label] == 1 else f"{label} ({taken_labels[label]})", [name])
            ]
        elif len(fitting) == 1 and (name.titled_gender or _adds_words(name, fitting[0])):
            fitting[0].names.append(name)
        for key in keys if len(fitting) == 1 else ():
            if all(person is not fitting[0] for person in with_key[key][-_MOST_NAMESAKES:]):
                with_key[key].append(fitting[0])
        found[name] = fitting
    return {name: tuple(person.label for person in _likeliest(name, of)) for name, of in found.items()}


def _adds_words(name: PersonName, person: _Person) -> bool:
    """One part of a long name, such as "García López", must not rule out another, such as "Ana Sofía"."""
    return name.is_full and not set(name.words) < set(person.names[0].words)


def _likeliest(name: PersonName, fitting: list[_Person]) -> list[_Person]:
    """Prefer the people who bear these very words: "Dan" is Dan Stone before he is Daniel Park."""
    exact = [
        p for p in fitting if any(set(name.words) <= set(known.words) for known in (*p.names, *p.aliases))
    ]
    return exact or fitting


def _keys(name: PersonName) -> Iterator[str]:
    """Yield strings of which any two matching names share at least one."""
    for word in name.words:
        if len(word) > 1:
            yield from {form[:3] for form in (word, *full_names(word))}
