"""Describe spans as mentions: their head, their kind and the name that they hold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sanaphor.analysis.builtin.parse import Parse
from sanaphor.analysis.builtin.segments import Segments
from sanaphor.analysis.builtin.spans import head_words
from sanaphor.document import Document, Kind, Mention, WordSpan
from sanaphor.english import POSSESSIVE_MARKS, PRONOUNS, narrows, with_article_and_possessive
from sanaphor.models import ModelDescription
from sanaphor.names.person import parse_name

_MOST_TITLES = 4
_NAME_POS = ("PROPN", "ADJ", "VERB")


class Mentions:
    def __init__(self, document: Document, segments: Segments, parse: Parse, model: ModelDescription) -> None:
        self._added_likelihood = model.thresholds["added_likelihood"]
        self._text, self._tokens = document.text, document.tokens
        self._segments, self._parse = segments, parse
        self._categories = [model.labels["categories"][index] for index in parse.categories.tolist()]
        self._name_at = {
            word: (first, last) for first, last in parse.names.tolist() for word in range(first, last + 1)
        }

    def found(self) -> list[Mention]:
        """The model's likely spans, and one for each name and each list of names that they miss."""
        spans = [(first, last) for first, last in self._parse.mentions.tolist()]
        likelihoods = (1 / (1 + np.exp(-self._parse.mention_scores))).tolist()
        mentions = dict(zip(spans, self._described(spans, likelihoods), strict=True))
        covered = {mention.name for mention in mentions.values() if mention.likelihood > 0.5}
        begins, ends = self._segments.begins, self._segments.ends
        missed = [
            with_article_and_possessive(self._segments.words, self._tokens, first, last)
            for first, last in self._parse.names.tolist()
            if (begins[first], ends[last]) not in covered
        ]
        for span, name in zip(
            missed, self._described(missed, [self._added_likelihood] * len(missed)), strict=True
        ):
            if name.kind is Kind.NAME and (
                span not in mentions or mentions[span].likelihood < name.likelihood
            ):
                mentions[span] = name
        lists = self._missed_lists(mentions)
        mentions.update(
            zip(lists, self._described(lists, [self._added_likelihood] * len(lists)), strict=True)
        )
        return [mention for mention in mentions.values() if not mention.inside_name]

    def given(self, mentions: Sequence[Mention]) -> list[Mention]:
        """The input's mentions, with what they lack filled in."""
        spans = [self._segments.words_of(mention.span) for mention in mentions]
        return [
            replace(
                mention,
                kind=found.kind,
                head=found.head,
                name=found.name,
                category=mention.category or found.category,
                coordinated=found.coordinated,
                inside_name=found.inside_name,
            )
            for mention, found in zip(mentions, self._described(spans, [1.0] * len(spans)), strict=True)
        ]

    def _missed_lists(self, mentions: dict[WordSpan, Mention]) -> list[WordSpan]:
        """Names that the parse joins with "and", where the model marks only the members."""
        names = {m.head: span for span, m in mentions.items() if m.name and m.likelihood > 0.5}
        listed = {m.head for m in mentions.values() if m.coordinated}
        lists = []
        for head, (first, last) in names.items():
            token = self._tokens[head or 0]
            is_last_member = token.relation == "conj" and self._segments.words[first - 1] == "and"
            if (
                is_last_member
                and token.head in names
                and token.head not in listed
                and names[token.head][1] < first
            ):
                lists.append((names[token.head][0], last))
        return [span for span in lists if span not in mentions]

    def _described(self, spans: Sequence[WordSpan], likelihoods: Sequence[float]) -> list[Mention]:
        firsts, lasts = np.array(spans, np.int64).reshape(-1, 2).T
        heads = head_words(firsts, lasts, self._parse.governors, self._parse.pos).tolist()
        return list(map(self._mention, firsts.tolist(), lasts.tolist(), heads, likelihoods))

    def _mention(self, first: int, last: int, head: int, likelihood: float) -> Mention:
        begins, ends = self._segments.begins, self._segments.ends
        word, token = self._segments.words[head], self._tokens[head]
        is_pronoun = token.pos == "PRON" or (first == last and word in PRONOUNS)
        name = None if is_pronoun else self._name(first, last, head)
        coordinated = last - first > 1 and self._is_list(name[1] if name else head, last, head)
        is_narrowed = (
            name
            and first < name[0] <= head
            and narrows(self._segments.words[first], self._tokens[first], self._categories[head])
        )
        if coordinated or is_narrowed:
            name = None
        around = self._name_at.get(head, (first, last))
        around = around[0] + (self._segments.words[around[0]].lower() == "the"), around[1]
        return Mention(
            begins[first],
            ends[last],
            self._text[begins[first] : ends[last]],
            kind=Kind.NAME if name else Kind.PRONOUN if is_pronoun and first == last else Kind.DESCRIPTION,
            head=head,
            name=name and (begins[name[0]], ends[name[1]]),
            category=self._categories[head],
            coordinated=coordinated,
            inside_name=around[0] <= first <= last <= around[1]
            and around != (first, last)
            and self._is_atomic(head, around),
            likelihood=likelihood,
        )

    def _name(self, first: int, last: int, head: int) -> WordSpan | None:
        tokens, words = self._tokens, self._segments.words
        if self._categories[head] == "time" and not self._is_named_time(head):
            return None
        name = (
            self._name_after_role(head, last) or self._name_at.get(head) or self._name_after_title(head, last)
        )
        if name is None:
            if tokens[head].pos != "PROPN":
                return None
            start = stop = head
            while stop < last and tokens[stop + 1].pos == "PROPN":
                stop += 1
            while start > first and words[start - 1][0].isupper() and tokens[start - 1].pos in _NAME_POS:
                start -= 1
            name = start, stop
        start, stop = self._past_office(max(name[0], first), min(name[1], last), last)
        start += start < stop and words[start] == "the"
        stop -= start < stop and words[stop] in POSSESSIVE_MARKS and tokens[stop].pos == "PART"
        if (tokens[head].pos == "ADJ" and head >= start) or (start == stop and tokens[start].pos != "PROPN"):
            return None
        has_capital = any(word != word.lower() for word in words[start : stop + 1])
        return (
            (start, stop) if has_capital or (stop in self._name_at and tokens[stop].pos == "PROPN") else None
        )

    def _past_office(self, start: int, stop: int, last: int) -> WordSpan:
        """Move on to "Ann Roe" if the model took only the office in "Deputy Commissioner Ann Roe"."""
        end = stop
        while end < last and self._tokens[end + 1].pos == "PROPN":
            end += 1
        if end == stop or self._categories[end] != "person":
            return start, stop
        is_office = not parse_name(" ".join(self._segments.words[start : stop + 1])).words
        return (stop + 1, end) if is_office else (start, stop)

    def _is_atomic(self, head: int, name: WordSpan) -> bool:
        """The parts of a name or a date are no mentions, but a possessor is: "Peru's" in "Peru's Senate"."""
        later = self._segments.words[head + 1 : name[1] + 1]
        return self._tokens[head].pos != "PRON" and POSSESSIVE_MARKS.isdisjoint(later)

    def _name_after_role(self, head: int, last: int) -> WordSpan | None:
        """Return the person's name that follows the head and its titles: "prize winner Dr Ada King"."""
        own = self._name_at.get(head, (head, head))
        for word in (
            range(own[1] + 1, min(last, own[1] + _MOST_TITLES) + 1)
            if self._categories[head] == "person"
            else ()
        ):
            if (name := self._name_at.get(word)) and self._categories[word] == "person":
                return name
            if self._tokens[word].pos not in ("NOUN", "PROPN", "ADJ"):
                break
        return None

    def _name_after_title(self, head: int, last: int) -> WordSpan | None:
        """A noun may head the phrase of a name: "the planet Mercury"."""
        if head == last or self._tokens[head].pos not in ("NOUN", "PROPN"):
            return None
        following = self._tokens[head + 1]
        return (
            self._name_at.get(head + 1)
            if following.pos == "PROPN" and following.relation != "nsubj"
            else None
        )

    def _is_named_time(self, head: int) -> bool:
        """ "The Middle Ages" is a name; a date is not."""
        first, last = self._name_at.get(head, (head, head))
        words = self._segments.words[first : last + 1]
        return first < last and all(word.istitle() and word.isalpha() for word in words)

    def _is_list(self, name_end: int, last: int, head: int) -> bool:
        later = self._tokens[name_end + 1 : last + 1]
        if not any(token.pos == "CCONJ" for token in later):
            return False
        return later[0].pos == "CCONJ" or any(t.relation == "conj" and t.head == head for t in later)
