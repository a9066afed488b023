"""Gold chains from corpora that draw their spans in different ways, matched to our mentions by head word."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from sanaphor.document import Document, Mention
from sanaphor.english import PRONOUNS
from sanaphor.word_index import WordIndex
from training.data import SET_ASIDE, documents, is_set_aside
from training.everyday_corpora import tne


class GoldChains:
    """The chains of `key`, by their numbers. `response` has the same text, and brings the parse."""

    def __init__(self, key: Document, response: Document) -> None:
        self._key, self._response, self._words = key, response, WordIndex.of_tokens(response.tokens)
        self._gold_words = WordIndex.of_tokens(key.tokens)
        marked = [
            (mention, number) for number, chain in enumerate(key.clusters) for mention in chain.mentions
        ]
        self._at_span = {mention.span: number for mention, number in marked}
        # A list shares its head with its first item, and the shorter mention comes last and wins.
        marked.sort(key=lambda pair: pair[0].begin - pair[0].end)
        self._at_head = {self._head(mention.span): number for mention, number in marked}

    def _head(self, span: tuple[int, int]) -> int:
        tokens, (first, last) = self._response.tokens, self._words.first_and_last(span)
        words = range(first, last + 1)
        roots = (i for i in words if tokens[i].head == i or tokens[i].head not in words)
        return next((i for i in roots if tokens[i].pos in ("NOUN", "PROPN", "PRON", "NUM")), last)

    def chain(self, mention: Mention) -> int | None:
        """Return the number of the mention's gold chain, or None if the corpus does not mark it."""
        if mention.span in self._at_span or mention.coordinated:
            return self._at_span.get(mention.span)
        heads = [*(self._words.touched(mention.name) if mention.name else ()), mention.head]
        return next((self._at_head[head] for head in heads if head in self._at_head), None)

    def is_first(self, mention: Mention, chain: int) -> bool:
        return self._key.clusters[chain].mentions[0].end > mention.begin

    def size(self, chain: int) -> int:
        return len(self._key.clusters[chain].mentions)

    def chain_of_names(self, mentions: Iterable[Mention]) -> int | None:
        """Return the chain of most names: -1 if the corpus marks none of them, and None if there are none."""
        chains = Counter(self.chain(mention) for mention in mentions if mention.name)
        marked = (chain for chain, _ in chains.most_common() if chain is not None)
        return next(marked, -1) if chains else None

    def chain_of_most(self, mentions: list[Mention]) -> int | None:
        """Return the chain of most names, or else of most mentions."""
        if (chain := self.chain_of_names(mentions)) not in (None, -1):
            return chain
        chains = Counter(chain for mention in mentions if (chain := self.chain(mention)) is not None)
        return max(chains, key=chains.__getitem__, default=None)

    def named_people(self) -> set[int]:
        """Return the chains that have a person's name."""
        chains = enumerate(self._key.clusters)
        return {
            n
            for n, chain in chains
            if chain.category in ("person", "") and any(map(self._is_name, chain.mentions))
        }

    def _is_name(self, mention: Mention) -> bool:
        """A name has a proper noun at or beside its head. Where the corpus has no tags, capitals tell."""
        tokens, words = self._key.tokens, self._gold_words.touched(mention.span)
        if not words or not tokens[words[0]].pos:
            is_other_word = mention.text.lower() in PRONOUNS or any(map(str.isdigit, mention.text))
            return bool(_CAPITALISED_NAME.search(mention.text)) and not is_other_word
        head = next(i for i in words if tokens[i].head == i or tokens[i].head not in words)
        beside = (i for i in words if i == head or (tokens[i].head == head and tokens[i].relation == "flat"))
        return any(tokens[i].pos == "PROPN" for i in beside)


_CAPITALISED_NAME = re.compile(r"^(?!(?i:the|an?) )(?:\S+ )*[A-Z][a-z]\S*$|[A-Z][a-z]+ [A-Z][a-z]\S*$")


def typed_as_transcript(talk: Document) -> Document:
    """Open each turn of a talk with `Name: `. The name joins the chain of most of that speaker's "I"s."""
    # GUM also names the speakers of the quotations in fiction, which is no talk.
    if len({sentence.speaker for sentence in talk.sentences} - {""}) < 2 or "_fiction_" in talk.id:
        return talk
    turns = [
        s
        for before, s in zip((None, *talk.sentences), talk.sentences, strict=False)
        if s.speaker and (not before or before.speaker != s.speaker)
    ]
    names = [re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", turn.speaker) for turn in turns]
    begins, shifts, text = [turn.begin for turn in turns], [0], talk.text[: turns[0].begin]
    labels = []
    for turn, name, end in zip(turns, names, [*begins[1:], len(talk.text)], strict=True):
        labels.append(Mention(len(text) + 1, len(text) + 1 + len(name), name, category="person"))
        text += f"\n{name}: {talk.text[turn.begin : end]}"
        shifts.append(shifts[-1] + len(name) + 3)

    def moved(part):
        shift = shifts[bisect_right(begins, part.begin)]
        return replace(part, begin=part.begin + shift, end=part.end + shift)

    chains = [list(map(moved, chain.mentions)) for chain in talk.clusters]
    sentence_begins = [sentence.begin for sentence in talk.sentences]
    own_chains: Counter = Counter()
    for number, chain in enumerate(talk.clusters):
        for mention in (mention for mention in chain.mentions if mention.text == "I"):
            own_chains[talk.sentences[bisect_right(sentence_begins, mention.begin) - 1].speaker, number] += 1
    chain_of = {speaker: number for (speaker, number), _ in reversed(own_chains.most_common())}
    for turn, label in zip(turns, labels, strict=True):
        if turn.speaker not in chain_of:
            chain_of[turn.speaker] = len(chains)
            chains.append([])
        chains[chain_of[turn.speaker]].append(label)
    typed = Document(text, id=talk.id, tokens=tuple(map(moved, talk.tokens)), columns={"is_transcript": True})
    return typed.grouped(chains)


def gum(*patterns: str) -> list[Document]:
    return [
        typed_as_transcript(document) for pattern in patterns for document in documents(f"gum/full/{pattern}")
    ]


def report_sets() -> dict[str, list[Document]]:
    return {"GUM dev": gum("dev/*"), "TNE dev": list(tne("dev"))}


def choosing_sets() -> dict[str, list[Document]]:
    return {
        "GUM, choosing": gum("noncommercial/*", *(f"train/{name}.*" for name in SET_ASIDE)),
        "TNE, set aside": [document for document in tne("train") if is_set_aside(document.id)],
    }
