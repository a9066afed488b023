"""How well each candidate of a text's names fits what the text is about."""

from collections.abc import Sequence

import numpy as np

from sanaphor.knowledge.linkers.features.candidates import Name, words_of
from sanaphor.knowledge.linkers.features.topics import Topics, Vectors, lower_words, unit

_NEARBY_CHARACTERS = 200


def topic_fits(text: str, words: set[str], names: Sequence[Name], topics: Topics) -> Vectors:
    """Each candidate's cosines with the words nearby, with all the words, and with the other names."""
    sizes = [len(name.counts) for name in names]
    vectors = topics.of_entities([iri for name in names for iri in name.counts])
    shares = np.array([share for name in names for share in name.shares.values()], np.float32)
    of_names = np.add.reduceat(vectors * shares[:, None], np.cumsum([0, *sizes[:-1]]))
    # A name that stands in several clusters counts once, and says nothing for itself.
    row_of = {name.text: row for row, name in enumerate(names)}
    others = of_names[list(row_of.values())].sum(axis=0) - of_names[[row_of[name.text] for name in names]]
    others *= (others * others).sum(axis=1, keepdims=True) > 1e-4
    passages = topics.of_passages([*(_nearby_words(text, name) for name in names), words])
    nearby, entities = (np.repeat(context, sizes, axis=0) for context in (passages[:-1], unit(others)))
    return np.column_stack(
        ((vectors * nearby).sum(axis=1), vectors @ passages[-1], (vectors * entities).sum(axis=1))
    )


def _nearby_words(text: str, name: Name) -> set[str]:
    first = name.mentions[0]
    nearby = text[max(first.begin - _NEARBY_CHARACTERS, 0) : first.end + _NEARBY_CHARACTERS]
    return set(lower_words(nearby)) - words_of(name.text)
