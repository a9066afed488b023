"""A document's words and mentions, indexed for the questions that finding speakers asks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from sanaphor.document import Document, Kind, Mention, Span, Token
from sanaphor.english import PLURAL_TAGS, subject_form
from sanaphor.word_index import WordIndex

_LONGEST_SENTENCE = 80
"""In words. Nothing is looked for further away, so a text with no full stops takes linear time."""
_MOST_HOPS = 10


class ParsedText:
    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.tokens: Sequence[Token] = document.tokens
        self.mentions = document.mentions
        self.index = WordIndex.of_tokens(document.tokens)
        self._begins = [mention.begin for mention in self.mentions]
        self._sentences = [sentence.begin for sentence in document.sentences] or [0]

    @cached_property
    def at_span(self) -> dict[Span, Mention]:
        return {mention.span: mention for mention in self.mentions}

    def word(self, index: int) -> str:
        """Return a word in lower case, or "" beyond the ends of the text."""
        if not 0 <= index < len(self.tokens):
            return ""
        return self.text[self.tokens[index].begin : self.tokens[index].end].lower()

    def sentence(self, word: int) -> range:
        """Return the words of the sentence that holds this one."""
        number = max(bisect_right(self._sentences, self.tokens[word].begin) - 1, 0)
        end = self._sentences[number + 1] if number + 1 < len(self._sentences) else len(self.text)
        words = self.index.touched((self._sentences[number], end))
        return range(
            min(max(words.start, word - _LONGEST_SENTENCE), word), min(words.stop, word + _LONGEST_SENTENCE)
        )

    def words_of(self, mention: Mention) -> range:
        return self.index.touched(mention.span)

    def mentions_from(self, begin: int, end: int) -> list[Mention]:
        """Return the mentions that begin between two offsets, an outer one before those inside it."""
        return self.mentions[bisect_left(self._begins, begin) : bisect_left(self._begins, end)]

    def is_plural(self, mention: Mention) -> bool:
        if mention.kind is Kind.PRONOUN:
            return subject_form(mention) in ("we", "they")
        return mention.coordinated or (not mention.name and self.tokens[mention.head or 0].tag in PLURAL_TAGS)

    def is_one_person(self, mention: Mention) -> bool:
        if mention.kind is Kind.PRONOUN:
            return subject_form(mention) in ("i", "you", "he", "she")
        return mention.category == "person" and not self.is_plural(mention)

    def likely_name(self, mention: Mention) -> str:
        """Return the words of the name to which the mention's best antecedents lead, or else of their end."""
        for _ in range(_MOST_HOPS):
            if mention.name or subject_form(mention) == "i" or not mention.antecedents:
                break
            span, _ = max(mention.antecedents, key=lambda pair: pair[1])
            if span not in self.at_span or sum(p for _, p in mention.antecedents) < 0.5:
                break
            mention = self.at_span[span]
        return self.text[slice(*mention.name)] if mention.name else subject_form(mention) or mention.text
