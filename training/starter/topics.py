"""Learn the topic vectors, a truncated SVD of pages by words and links, and extend them to vital articles."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from sanaphor.knowledge.linkers.features.topics import Topics, entity_key, unit
from sanaphor.knowledge.spellings import lower_words, unqualified
from sanaphor.names.person import parse_name
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import dbpedia_iri
from training.starter.extension import Extension
from training.starter.neighbours import neighbours_topics

DIMENSIONS = 64
WORDS = 30_000
LEAST_PAGES = 3
_SCALE = 24
_LINKS_WORTH_NEIGHBOURS = 8
"""A topic that was learned from this many links weighs as much as that of the article's neighbours."""


def _content_words(text: str) -> list[str]:
    return [word for word in lower_words(text) if word.isalpha() and len(word) > 2]


def learn_topics(sample: Iterable[Article], redirects: Mapping[str, str], file: Path) -> None:
    """Write the topics of the sample's words and entities into `file`. `redirects` maps titles to titles."""
    linked: list[set[str]] = []

    def texts() -> Iterable[str]:
        for article in sample:
            links = (*article.links, *(link for field in article.fields for link in field.links))
            titles = {article.title, *(link.title for link in links)}
            linked.append({dbpedia_iri(redirects.get(title, title)) for title in titles})
            yield article.text

    by_word = TfidfVectorizer(
        analyzer=_content_words, max_df=0.2, max_features=WORDS, sublinear_tf=True, dtype=np.float32
    )
    words = by_word.fit_transform(texts())
    by_entity = TfidfVectorizer(analyzer=list, min_df=LEAST_PAGES, dtype=np.float32)
    entities = by_entity.fit_transform(linked)
    pages, _, _ = randomized_svd(words, DIMENSIONS + 1, n_iter=4, random_state=0)
    # The first direction is what all pages share.
    pages = unit(pages[:, 1:])
    pages -= pages.mean(axis=0)
    # A word that is spread over all topics averages out to a short vector, and so weighs little.
    word_vectors = (words.T @ pages) / np.asarray(words.sum(axis=0)).T
    keys = np.array([entity_key(iri) for iri in by_entity.get_feature_names_out()])
    order = np.argsort(keys)
    np.savez_compressed(
        file,
        words=np.frombuffer(" ".join(by_word.get_feature_names_out()).encode(), np.uint8),
        word_vectors=(word_vectors * 63 / np.abs(word_vectors).max()).round().astype(np.int8),
        entity_keys=keys[order],
        entity_vectors=(unit(entities.T @ pages)[order] * _SCALE).round().astype(np.int8),
    )


def extend_topics(learned: Path, vital: Sequence[str], extension: Extension, file: Path) -> None:
    """Give each vital article a topic, with its neighbours' help, and count the words of people's names."""
    topics = Topics(learned)
    links = np.array([[extension.links(title)] for title in vital], np.float32)
    own = topics.of_entities([dbpedia_iri(title) for title in vital])
    for old, new in extension.renames.items():
        own[vital.index(new)] += topics.of_entities([dbpedia_iri(old)])[0]
    blended = unit(unit(own) * links + neighbours_topics(unit(own)) * _LINKS_WORTH_NEIGHBOURS)
    with np.load(learned) as stored:
        arrays = dict(stored)
    keys = np.concatenate([[entity_key(dbpedia_iri(title)) for title in vital], arrays["entity_keys"]])
    vectors = np.vstack([(blended * _SCALE).round().astype(np.int8), arrays["entity_vectors"]])
    arrays["entity_keys"], firsts = np.unique(keys, return_index=True)
    arrays["entity_vectors"] = vectors[firsts]
    names = [name.words for title in extension.people() if (name := parse_name(unqualified(title))).is_full]
    for part, place in (("first_names", 0), ("surnames", -1)):
        counts = sorted(pair for pair in Counter(words[place] for words in names).items() if pair[1] > 1)
        arrays[part] = np.frombuffer(" ".join(word for word, _ in counts).encode(), np.uint8)
        arrays[f"{part}_counts"] = np.array([count for _, count in counts], np.int32)
    # Git and the wheel compress it anyway, and unpacking it would add a sixth to a short run's time.
    np.savez(file, **arrays)
