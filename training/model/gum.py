"""GUM as examples. OntoGUM has the conventions that we follow, and the full layer has what that lacks."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sanaphor.document import Document, Token, WordSpan
from training.data import SET_ASIDE, documents
from training.model.description import CATEGORIES, POS, RELATIONS, TAGS
from training.model.example import ARGUMENTS, Coverage, Example, segments_of, syntax_labels, word_clusters
from training.people import Person

_DEFINITE = frozenset("the this that these those my your his her its our their".split())


def examples() -> Iterator[Example]:
    for onto, full in zip(documents("gum/ontogum/train/*"), documents("gum/full/train/*"), strict=True):
        if onto.id in SET_ASIDE:
            continue
        segments, clusters = segments_of(onto), mended_clusters(onto, full)
        categories = {segments.words_of(m.span): (CATEGORIES.index(m.category),) for m in full.mentions}
        redrawn = {_head(onto.tokens, span) for span in clusters if span not in categories}
        singletons = {
            span
            for span in categories
            if (head := _head(onto.tokens, span)) not in redrawn and not _is_inside_name(onto.tokens, head)
        }
        yield Example(
            segments,
            syntax=syntax_labels(onto),
            mentions=singletons | set(clusters),
            categories=categories,
            clusters=clusters,
            coverage=Coverage.ALL,
        )


def mended_clusters(onto: Document, full: Document) -> dict[WordSpan, int]:
    """Return OntoGUM's clusters, less the faults of the program that converted them from the full layer.

    It cut some chains in two, and left out some names and pronouns. A chain that opens with an indefinite
    phrase stays apart, as OntoNotes has it.
    """
    tokens, words = onto.tokens, onto.words
    clusters, full_clusters = word_clusters(onto), word_clusters(full)
    # Where a list and its first member share their head, the member is sorted last and wins.
    by_size = sorted(full_clusters, key=lambda span: span[0] - span[1])
    entity_at_head = {_head(tokens, span): full_clusters[span] for span in by_size}
    chains = defaultdict(list)
    for span in sorted(clusters):
        chains[clusters[span]].append(span)
    mended, chain_of_entity = {}, {}
    for number, spans in chains.items():
        entities = Counter(full_clusters.get(span, entity_at_head.get(_head(tokens, span))) for span in spans)
        entity = entities.most_common(1)[0][0]
        refers_back = tokens[_head(tokens, spans[0])].pos in ("PROPN", "PRON") or (
            words[spans[0][0]].lower() in _DEFINITE
        )
        if entity is None or not refers_back or entity not in chain_of_entity:
            chain_of_entity[entity] = number
        mended.update(dict.fromkeys(spans, chain_of_entity[entity]))
    heads = {_head(tokens, span) for span in mended}
    for span, entity in full_clusters.items():
        token = tokens[head := _head(tokens, span)]
        is_left_out = head not in heads and token.pos in ("PROPN", "PRON") and token.relation in ARGUMENTS
        if is_left_out and entity in chain_of_entity and full.clusters[entity].category == "person":
            mended[span] = chain_of_entity[entity]
    return mended


def as_typed_transcript(talk: Example, people: list[Person], chance: random.Random) -> Example:
    """Open each turn with its speaker's name and a colon. The name joins the speaker's "I"."""
    segments = talk.segments
    speakers = segments.speaker_of
    turns = [i for i in range(len(speakers)) if speakers[i] and (i == 0 or speakers[i] != speakers[i - 1])]
    name_words, in_capitals = (
        chance.choice((slice(2), slice(2), slice(1), slice(1, 2))),
        chance.random() < 0.5,
    )
    labels = {
        speaker: [*(word.upper() if in_capitals else word for word in chance.choice(people)[name_words]), ":"]
        for speaker in sorted(set(speakers.tolist()))
    }
    size = len(labels[speakers[0]])
    places = np.repeat(turns, size)
    new_index = np.arange(len(speakers)) + size * np.searchsorted(turns, np.arange(len(speakers)), "right")
    label_starts = new_index[turns] - size

    def moved(span: WordSpan) -> WordSpan:
        return int(new_index[span[0]]), int(new_index[span[1]])

    def starts(flags: np.ndarray) -> np.ndarray:
        flags = np.insert(flags, places, False)
        flags[[*label_starts, *new_index[turns]]] = True
        return flags

    words = list(segments.words)
    for turn in reversed(turns):
        words[turn:turn] = labels[speakers[turn]]
    syntax = np.insert(np.vstack((talk.syntax[:3], new_index[talk.syntax[3]])), places, 0, axis=1)
    rows = [("PROPN", "NNP", "root"), *[("PROPN", "NNP", "flat")] * (size - 2), ("PUNCT", ":", "punct")]
    for offset, (pos, tag, relation) in enumerate(rows):
        syntax[:3, label_starts + offset] = [[POS.index(pos)], [TAGS.index(tag)], [RELATIONS.index(relation)]]
        syntax[3, label_starts + offset] = label_starts
    own_chains = defaultdict(Counter)
    for (first, last), number in talk.clusters.items():
        if first == last and segments.words[first] == "I":
            own_chains[speakers[first]][number] += 1
    names = {
        (start, start + size - 2): next(iter(own_chains[speaker].most_common(1)), [10_000 + speaker])[0]
        for start, speaker in zip(label_starts.tolist(), speakers[turns].tolist(), strict=True)
    }
    return replace(
        talk,
        segments=replace(
            segments,
            words=words,
            paragraph_starts=starts(segments.paragraph_starts),
            sentence_starts=starts(segments.sentence_starts),
            quotation_of=np.insert(segments.quotation_of, places, 0),
            speaker_of=np.insert(speakers, places, speakers[places]),
        ),
        syntax=syntax,
        mentions={*map(moved, talk.mentions), *names},
        categories={moved(span): of for span, of in talk.categories.items()}
        | dict.fromkeys(names, (CATEGORIES.index("person"),)),
        clusters={moved(span): number for span, number in talk.clusters.items()} | names,
    )


def _head(tokens: tuple[Token, ...], span: WordSpan) -> int:
    words = range(span[0], span[1] + 1)
    roots = (
        i for i in words if (tokens[i].head == i or tokens[i].head not in words) and tokens[i].pos != "PUNCT"
    )
    return next(roots, span[0])


def _is_inside_name(tokens: tuple[Token, ...], head: int) -> bool:
    token = tokens[head]
    return token.relation in ("compound", "flat") and tokens[token.head or 0].pos == "PROPN"
