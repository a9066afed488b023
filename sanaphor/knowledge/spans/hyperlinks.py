"""Turn hyperlinks into links. They outrank the linker, spread to the same name, and correct spans.

A hyperlink says where to read on, which is not always what its words refer to. So "Canadian" is no mention of
Canada, nor "2008" of that year's election, and a link on "guitar" says nothing of any one guitar.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Candidate, Document, Entity, Kind, LinkSource, Mention, Span, WordSpan
from sanaphor.english import POSSESSIVE_MARKS, bare, narrows, plain, untitled
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.spans.known_names import name_mention
from sanaphor.knowledge.spellings import is_demonym, unqualified
from sanaphor.wikipedia.titles import split_qualifier, title_of
from sanaphor.word_index import WordIndex

_QUOTES = frozenset("\"“”‘’',")
_DATE = re.compile(
    r"(?:\d+,? )?(?:January|February|March|April|May|June|July|August|September|October|November|December)"
    r"[\d ,]*|\d+ (?:BCE?|AD|CE)|AD \d+"
)
_NO_LETTER = re.compile(r"\W")
_ASPECT_OF = [f" {word} {article}" for word in ("of", "in", "at") for article in ("", "the ")]
_PARTICULAR = re.compile(r"\d|.[A-Z]")


class _Anchor(NamedTuple):
    words: WordSpan
    text: str
    title: str
    """The target's title, as the editor wrote it."""
    entity: URIRef


def with_hyperlinks(document: Document, lookup: Lookup) -> Document:
    """Link the mentions that the front end found under hyperlinks. A given one keeps its span and link."""
    if not (document.hyperlinks and document.tokens):
        return document
    editor = _MentionEditor(document)
    anchors = list(_anchors(document, editor, lookup))
    entities = lookup.entities(anchor.entity for anchor in anchors)
    anchors = [anchor for anchor in anchors if _refers_to_target(anchor, entities[anchor.entity], editor)]
    names = [anchor for anchor in anchors if editor.is_name(anchor.words)]
    senses = lookup.local.candidates(anchor.text for anchor in names)

    meanings: dict[str, set[URIRef | None]] = defaultdict(set)
    for anchor in names:
        spreads = _means_the_same_elsewhere(anchor, senses[anchor.text], editor.category(anchor.words))
        meanings[anchor.text].add(anchor.entity if spreads else None)
        if " " in anchor.title:
            meanings[anchor.title].add(anchor.entity)
    # A name that the page links to two things is left to the linker wherever it stands unlinked.
    agreed = {name: entity for name, (entity, *others) in meanings.items() if entity and not others}

    for anchor in anchors:
        link = editor.link_name if editor.is_name(anchor.words) else editor.link_description
        link(anchor.words, anchor.entity)
    for words, name in editor.unlinked_uses(agreed):
        editor.link_name(words, agreed[name])
    return editor.document()


def _anchors(document: Document, editor: "_MentionEditor", lookup: Lookup) -> Iterator[_Anchor]:
    titles = {link.target: title_of(link.target) or "" for link in document.hyperlinks}
    known = lookup.candidates(filter(None, titles.values()))
    for link in document.hyperlinks:
        title = titles[link.target]
        if words := editor.words_in((link.begin, link.end)):
            entity = _redirected(link.target, title, known.get(title, ()))
            yield _Anchor(words, editor.phrase(words), title, entity)


def _redirected(target: URIRef, title: str, candidates: tuple[Candidate, ...]) -> URIRef:
    """Return the article that has this title as a label. "Paris, Texas" is only a namesake of "Paris"."""
    labelled = {c.entity: title_of(c.entity) for c in candidates if c.exact}
    others = (entity for entity, own in labelled.items() if own and unqualified(own) != title)
    return target if target in labelled else next(others, target)


def _first_word(name: str) -> str:
    return _NO_LETTER.split(name, 1)[0]


def _refers_to_target(anchor: _Anchor, entity: Entity, editor: "_MentionEditor") -> bool:
    """Say whether the words stand for the one thing that the article is about."""
    title = title_of(anchor.entity) or anchor.title
    if entity.is_common_noun or _DATE.fullmatch(anchor.text) or not any(map(str.isalpha, anchor.text)):
        return False
    if not editor.is_name(anchor.words):
        return " " in anchor.text and bool(_PARTICULAR.search(split_qualifier(title)[0]))
    is_adjective = editor.is_adjective(anchor.words) and (anchor.text != title or not entity.types)
    # "France" for "Cinema of France" is still the country.
    is_aspect = not entity.types and title.endswith(tuple(word + anchor.text for word in _ASPECT_OF))
    return not (is_adjective or is_aspect or is_demonym(anchor.text, title))


def _means_the_same_elsewhere(anchor: _Anchor, senses: tuple[Candidate, ...], category: str) -> bool:
    """Say whether the words mean the same where they are not linked. "France" for its team does not."""
    if bare(anchor.text) in (bare(split_qualifier(anchor.title)[0]), unqualified(anchor.title)):
        return True
    if category == "person" and unqualified(anchor.title).endswith(f" {anchor.text}"):
        return True
    return senses[0].entity == anchor.entity if senses else anchor.text not in anchor.title


class _MentionEditor:
    """Puts links on a document's mentions, and corrects their spans. `document` returns the result."""

    def __init__(self, document: Document) -> None:
        self._document, self._words, self._tokens = document, document.words, document.tokens
        self._index = WordIndex.of_tokens(document.tokens)
        self._begins, self._ends = self._index.begins, self._index.ends
        self._sentence_begins = {sentence.begin for sentence in document.sentences}
        self._changed: dict[Span, Mention] = {}
        self._linked_words: set[int] = set()
        self._mentions_at: dict[int, list[Mention]] = defaultdict(list)
        for mention in sorted(document.mentions, key=lambda m: (not m.given, -m.likelihood)):
            for word in self._index.touched(mention.span):
                self._mentions_at[word].append(mention)

    def words_in(self, span: Span) -> WordSpan | None:
        """Return a span's words without quotes, article and possessive mark, or None if it cuts a word."""
        touched = self._index.touched(span)
        first, last = touched.start, touched.stop - 1
        if first <= last and (self._begins[first] < span[0] or self._ends[last] > span[1] + len(".")):
            return None
        while first <= last and (self._words[first] in _QUOTES or self._words[first] == "the"):
            first += 1
        while first <= last and self._words[last] in _QUOTES | POSSESSIVE_MARKS:
            last -= 1
        return (first, last) if first <= last else None

    def phrase(self, words: WordSpan) -> str:
        return plain(self._document.text[slice(*self._span(words))])

    def is_name(self, words: WordSpan) -> bool:
        """Say whether both ends have a capital or a digit, and not just because they open a sentence."""
        first, last = words
        if first == last and self._begins[first] in self._sentence_begins:
            return self._tokens[first].pos == "PROPN"
        ends = (self._words[first], self._words[last])
        return not any(map(str.islower, ends)) and any(map(str.isupper, self.phrase(words)))

    def is_adjective(self, words: WordSpan) -> bool:
        return self._tokens[words[1]].pos == "ADJ"

    def category(self, words: WordSpan) -> str:
        return next((mention.category for mention in self._with_head_in(words)), "")

    def unlinked_uses(self, names: dict[str, URIRef]) -> Iterator[tuple[WordSpan, str]]:
        """Yield the uses of the names that have no link so far, and are no part of a longer name."""
        longest = {_first_word(name): len(name) for name in sorted(names, key=len)}
        for first, word in enumerate(self._words):
            if word.islower() or not (length := longest.get(_first_word(word))):
                continue
            # Given tokens have spaces around their punctuation.
            stop = bisect_right(self._ends, self._begins[first] + length + 4)
            for last in reversed(range(first, stop)):
                if (name := self.phrase((first, last))) in names and self._is_unlinked_name((first, last)):
                    yield (first, last), name

    def link_name(self, words: WordSpan, entity: URIRef) -> None:
        first, last = words
        name = begin, end = self._span(words)
        self._linked_words.update(range(first, last + 1))
        for mention in self._overlapping(words):
            if mention.begin > begin or mention.end < end:
                self._changed[mention.span] = replace(mention, inside_name=True)
        # Link all of them: the model has yet to choose between "Ada King" and "the poet Ada King".
        wholes = [mention for mention in self._overlapping(words) if self._stands_for(mention, words)]
        if not any(mention.given or mention.likelihood > 0.5 for mention in wholes):
            # "President" in "President Obama" is no mention, but "Ontario" in "Toronto, Ontario" is one.
            if self._in_longer_name(words) and self._precedes_capital(words):
                return
            added = name_mention(self._document, self._words, words, self.category(words))
            wholes.append(
                next((m for m in self._overlapping(words) if m.span == added.span and m.given), added)
            )
        for whole in wholes:
            named = replace(whole, kind=Kind.NAME, name=name, coordinated=False, inside_name=False)
            self._link(named, entity)

    def link_description(self, words: WordSpan, entity: URIRef) -> None:
        """Link a description if it is definite: "the 2008 election", but not "a general election"."""
        for mention in self._with_head_in(words):
            is_definite = plain(mention.text).lower() == f"the {self.phrase(words).lower()}"
            if is_definite and mention.likelihood > 0.5:
                self._link(mention, entity)

    def document(self) -> Document:
        changed = dict(self._changed)
        groups = [[changed.pop(m.span, m) for m in cluster.mentions] for cluster in self._document.clusters]
        groups += [[added] for added in changed.values()]
        return self._document.grouped([m for m in group if m.given or not m.inside_name] for group in groups)

    def _link(self, mention: Mention, entity: URIRef) -> None:
        if not mention.own_link:
            mention = replace(mention, own_link=entity, link_source=LinkSource.HYPERLINK)
        self._changed[mention.span] = mention

    def _span(self, words: WordSpan) -> Span:
        return self._begins[words[0]], self._ends[words[1]]

    def _overlapping(self, words: WordSpan) -> Iterator[Mention]:
        return iter(
            {m.span: m for word in range(words[0], words[1] + 1) for m in self._mentions_at[word]}.values()
        )

    def _with_head_in(self, words: WordSpan) -> Iterator[Mention]:
        return (m for m in self._overlapping(words) if m.head is not None and words[0] <= m.head <= words[1])

    def _stands_for(self, mention: Mention, words: WordSpan) -> bool:
        """Say whether the mention means the name, as "the poet Ada King" does and "Ada and Bo" does not."""
        begin, end = self._span(words)
        if mention.begin > begin or mention.end < end:
            return False
        if bare(mention.text) == bare(self.phrase(words)):
            return True
        if mention.name != (begin, end) and not words[0] <= (mention.head or 0) <= words[1]:
            return False
        opening = self._index.touched(mention.span).start
        word, token = self._words[opening], self._tokens[opening]
        is_narrowed = opening < words[0] and narrows(word, token, mention.category)
        return not (is_narrowed or mention.coordinated or self._has_longer_name(mention, words))

    def _has_longer_name(self, mention: Mention, words: WordSpan) -> bool:
        begin, end = self._span(words)
        if mention.name is None or (begin <= mention.name[0] and mention.name[1] <= end):
            return False
        overlaps = mention.name[0] < end and begin < mention.name[1]
        name = bare(self._document.text[slice(*mention.name)])
        return overlaps and untitled(name) != self.phrase(words)

    def _in_longer_name(self, words: WordSpan) -> bool:
        return any(m.likelihood > 0.5 and self._has_longer_name(m, words) for m in self._overlapping(words))

    def _precedes_capital(self, words: WordSpan) -> bool:
        return any(word[:1].isupper() for word in self._words[words[1] + 1 : words[1] + 2])

    def _is_unlinked_name(self, words: WordSpan) -> bool:
        return (
            self._linked_words.isdisjoint(range(words[0], words[1] + 1))
            and self.is_name(words)
            and not self._in_longer_name(words)
            # One word alone must be a name to the front end too: not "Turkey" in "Turkey sandwiches".
            and (words[0] < words[1] or any(m.name and m.likelihood > 0.5 for m in self._with_head_in(words)))
        )
