"""The built-in front end: one small model finds the sentences, tags, mentions and antecedents."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from sanaphor.analysis.builtin.antecedents import with_antecedents
from sanaphor.analysis.builtin.graphs import Graphs
from sanaphor.analysis.builtin.mentions import Mentions
from sanaphor.analysis.builtin.pairs import Pairs, Passage
from sanaphor.analysis.builtin.parse import Parse, joined, parse_window
from sanaphor.analysis.builtin.segments import Segments, segment
from sanaphor.analysis.builtin.spans import POS
from sanaphor.analysis.builtin.windows import Floats, Ints, Window
from sanaphor.analysis.frontend import Reading
from sanaphor.cores import usable_cores
from sanaphor.document import Document, Mention, Sentence, Token, changed
from sanaphor.models import ModelDescription

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_ANAPHORS_AT_ONCE = 256


class BuiltinFrontEnd:
    def __init__(self, folder: Path | None = None) -> None:
        self._graphs = Graphs(folder) if folder else _shipped_graphs()
        self.version = self._graphs.model.version

    def read(self, document: Document) -> Reading:
        segments, model = segment(document), self._graphs.model
        if not segments.words:
            return _BlankReading(document)
        known_starts = segments.given_starts if document.sentences else segments.paragraph_starts
        breaks = known_starts if document.tokens else segments.paragraph_starts

        def parse(window: Window) -> Parse:
            starts = known_starts[window.start : window.stop]
            return parse_window(
                window, self._graphs.score_words(window), starts, bool(document.sentences), model
            )

        windows = self._graphs.windower.windows(
            segments.words, breaks, segments.sentence_starts, model.windows["pieces"]
        )
        whole = joined(_on_all_cores(parse, list(windows)))
        document = replace(
            document,
            word_vectors=whole.vectors,
            tokens=_tokens(document, segments, whole, model),
            sentences=document.sentences or _sentences(segments, whole),
        )
        mentions = Mentions(document, segments, whole, model)
        given = {mention.span: mention for mention in mentions.given(document.mentions)}
        found = ([mention] for mention in mentions.found() if mention.span not in given)
        kept = ([given[mention.span] for mention in cluster.mentions] for cluster in document.clusters)
        return _Reading(document.grouped([*kept, *found]), segments, whole, self._graphs)


@dataclass(frozen=True, slots=True)
class _BlankReading:
    document: Document

    def resolve(self, document: Document) -> Document:
        return document


@dataclass(frozen=True, slots=True)
class _Reading:
    document: Document
    _segments: Segments
    _parse: Parse
    _graphs: Graphs

    def resolve(self, document: Document) -> Document:
        mentions = [m if m.category else self._with_category(m) for m in document.mentions]
        scored = with_antecedents(mentions, *self._score(mentions)) if mentions else ()
        return document.grouped([mention] for mention in scored)

    def _with_category(self, mention: Mention) -> Mention:
        """A name that only the KB found has no category yet."""
        categories = self._graphs.model.labels["categories"]
        return changed(mention, category=categories[self._parse.categories[mention.head or 0]])

    def _score(self, mentions: list[Mention]) -> tuple[Ints, Floats]:
        segments, parse, model = self._segments, self._parse, self._graphs.model
        words = np.array([(*segments.words_of(mention.span), mention.head) for mention in mentions], np.int64)
        firsts, lasts, heads = words.T
        lengths = np.minimum(lasts - firsts, model.windows["longest_span"] - 1)
        chances = np.clip([mention.likelihood for mention in mentions], 1e-4, 1 - 1e-4)
        likelihoods = np.log(chances / (1 - chances)).astype(np.float32)
        sentence_of = parse.sentence_starts.cumsum()
        passage = Passage(
            segments.words,
            parse.pos,
            sentence_of,
            parse.window_starts,
            segments.speaker_of,
            segments.quotation_of,
        )
        pairs = Pairs(passage, firsts, lasts, heads, model)
        all_antecedents = np.full((len(mentions), pairs.most_antecedents), -1)
        all_scores = np.zeros(all_antecedents.shape, np.float32)

        def score(start: int) -> None:
            stop = min(start + _ANAPHORS_AT_ONCE, len(mentions))
            antecedents = pairs.antecedents(start, stop)
            used = np.concatenate((antecedents[antecedents >= 0], np.arange(start, stop)))
            needed = np.flatnonzero(np.bincount(used))
            block = slice(start, stop), slice(antecedents.shape[1])
            all_antecedents[block] = antecedents
            all_scores[block] = self._graphs.score_antecedents(
                words=parse.vectors[words[needed]].reshape(len(needed), -1),
                lengths=lengths[needed],
                likelihoods=likelihoods[needed],
                anaphors=np.searchsorted(needed, np.arange(start, stop)),
                antecedents=np.searchsorted(needed, antecedents),
                features=pairs.features(start, antecedents),
            )

        _on_all_cores(score, range(0, len(mentions), _ANAPHORS_AT_ONCE))
        return all_antecedents, all_scores


@cache
def _shipped_graphs() -> Graphs:
    return Graphs(None)


def _on_all_cores(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """The threads last for one call: a pool that outlived it would hang in a forked process."""
    if len(items) == 1:
        return [work(items[0])]
    with ThreadPoolExecutor(usable_cores(), "sanaphor-model") as threads:
        return list(threads.map(work, items))


def _tokens(
    document: Document, segments: Segments, parse: Parse, model: ModelDescription
) -> tuple[Token, ...]:
    pos = [POS[index] for index in parse.pos.tolist()]
    tags = [model.labels["tags"][index] for index in parse.tags.tolist()]
    relations = [model.labels["relations"][index] for index in parse.relations.tolist()]
    found = map(Token, segments.begins, segments.ends, pos, tags, parse.governors.tolist(), relations)
    return tuple(map(_filled, document.tokens, found) if document.tokens else found)


def _filled(given: Token, found: Token) -> Token:
    syntax = found if given.head is None else given
    pos, tag = given.pos or found.pos, given.tag or found.tag
    return Token(given.begin, given.end, pos, tag, syntax.head, syntax.relation, given.columns)


def _sentences(segments: Segments, parse: Parse) -> tuple[Sentence, ...]:
    starts = np.flatnonzero(parse.sentence_starts).tolist()
    stops = [*starts[1:], len(segments.words)]
    return tuple(
        Sentence(segments.begins[a], segments.ends[b - 1]) for a, b in zip(starts, stops, strict=True)
    )
