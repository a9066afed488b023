"""How well each candidate of a text's names fits what the text is about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.topics import Topics, Vectors, unit
from sanaphor.knowledge.spellings import lower_words, words_of

_NEARBY_CHARACTERS = 200


class TopicFit(NamedTuple):
    """The cosines of a candidate's topic with three contexts. All are zero if its topic is not known."""

    nearby_words: float
    whole_text: float
    other_names: float
    total: float
    behind_best: float
    """How far the total is below that of the name's best fitting candidate."""
    is_known: float
    roles: float
    """The cosine with the words that say what the name's bearer is."""
    encoder: float
    """The cosine with the topic that the encoder's vector of the name suggests."""


def topic_fits(
    text: str,
    words: set[str],
    names: Sequence[Name],
    topics: Topics,
    roles: Vectors,
    expected: Vectors | None,
) -> Iterator[TopicFit]:
    """Yield the fit of each candidate of each name.

    `words` are those of the whole text. `roles` and `expected` have a topic for each name.
    """
    sizes = [len(name.counts) for name in names]
    starts = np.cumsum([0, *sizes[:-1]])
    vectors = topics.of_entities([iri for name in names for iri in name.counts])
    shares = np.array([share for name in names for share in name.shares.values()], np.float32)
    of_names = np.add.reduceat(vectors * shares[:, None], starts)
    # A name that is in several clusters counts once, and is no context for itself.
    row_of = {name.text: row for row, name in enumerate(names)}
    others = of_names[list(row_of.values())].sum(axis=0) - of_names[[row_of[name.text] for name in names]]
    others *= (others * others).sum(axis=1, keepdims=True) > 1e-4
    nearby = topics.of_passages(nearby_words(text, name) for name in names)
    # "Wagner" is a word of the opera's topic, and would speak for the composer in any text.
    whole = topics.sums([words]) - topics.sums(words_of(name.text) & words for name in names)
    contexts = (nearby, unit(whole), unit(others), roles, 0 * roles if expected is None else expected)
    cosines = np.column_stack([(vectors * np.repeat(of, sizes, axis=0)).sum(axis=1) for of in contexts])
    total = cosines[:, :3].sum(axis=1)
    behind = np.repeat(np.maximum.reduceat(total, starts), sizes) - total
    columns = (cosines[:, :3], total, behind, vectors.any(axis=1), cosines[:, 3:])
    return map(TopicFit._make, np.column_stack(columns).tolist())


def nearby_words(text: str, name: Name) -> set[str]:
    first = name.mentions[0]
    nearby = text[max(first.begin - _NEARBY_CHARACTERS, 0) : first.end + _NEARBY_CHARACTERS]
    return set(lower_words(nearby)) - words_of(name.text)
