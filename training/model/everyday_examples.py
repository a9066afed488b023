"""The corpora of news, mail and other everyday text, as examples."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sanaphor.document import Document
from sanaphor.english import PRONOUNS
from training.data import DATA, is_set_aside
from training.everyday_corpora import gicoref, mail, meantime, passages, tne
from training.model.example import Coverage, Example, segments_of, word_clusters
from training.overlap import ReportOnly


def load() -> dict[str, list[Example]]:
    report_only = ReportOnly(DATA)

    def examples(documents: Iterable[Document], coverage: Coverage) -> list[Example]:
        return [
            Example(
                segments_of(document),
                has_sentences=False,
                clusters=word_clusters(document),
                coverage=coverage,
            )
            for document in documents
            if not is_set_aside(document.id) and not report_only.shares_sentence(document.text)
        ]

    news = examples([*tne("train"), *meantime()], Coverage.LOOSE)
    return {
        "news": news,
        "news of people": [example for example in news if _he_and_she(example)],
        "openings": [opening for example in news for opening in _short_stories(example)],
        "gicoref": examples(gicoref(), Coverage.CLOSED),
        "mail": examples(mail("train"), Coverage.LOOSE),
        "unlabelled": examples(passages(), Coverage.PARTIAL),
    }


def _he_and_she(example: Example) -> list[int]:
    words = example.segments.words
    return [
        a for a, b in example.clusters if a == b and getattr(PRONOUNS.get(words[a].lower()), "gender", None)
    ]


def _short_stories(example: Example) -> Iterator[Example]:
    """Yield the runs of up to three sentences from a mention of a person to the next "he" or "she".

    Users' texts are often this short.
    """
    segments = example.segments
    starts = np.flatnonzero(segments.sentence_starts | segments.paragraph_starts).tolist()
    sentences = list(pairwise([*starts, len(segments.words)]))
    pronouns, done = sorted(_he_and_she(example)), 0
    for pronoun in pronouns:
        chain = example.clusters[pronoun, pronoun]
        earlier = [
            a for (a, _), c in example.clusters.items() if c == chain and a < pronoun and a not in pronouns
        ]
        run = [s for s in sentences if earlier and s[1] > max(earlier) and s[0] <= pronoun]
        if 0 < len(run) <= 3 and run[0][0] >= done:
            done = run[-1][1]
            yield example.excerpt(run[0][0], done)


def spliced(stories: list[Example], chance: random.Random) -> Example:
    """Join unrelated short texts, so that a new person's "he" does not follow the last one's."""
    chosen = chance.sample(stories, chance.choice((1, 1, 2, 3, 4)))
    offsets = np.cumsum([0, *(len(story.segments.words) for story in chosen)]).tolist()
    flags = {
        name: np.concatenate([getattr(story.segments, name) for story in chosen])
        for name in ("paragraph_starts", "sentence_starts", "speaker_of", "quotation_of")
    }
    words = [word for story in chosen for word in story.segments.words]
    clusters = {
        (first + offset, last + offset): chain + 1000 * offset
        for story, offset in zip(chosen, offsets, strict=False)
        for (first, last), chain in story.clusters.items()
    }
    return replace(chosen[0], segments=replace(chosen[0].segments, words=words, **flags), clusters=clusters)
