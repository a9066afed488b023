"""Learn the topic vectors, a truncated SVD of pages by words and links: python -m training.topics"""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from pyoxigraph import NamedNode, Store
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.linkers.features.topics import entity_key, unit
from sanaphor.knowledge.spellings import lower_words
from sanaphor.models import BUILTIN_MODEL
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import dbpedia_iri
from training.wikipedia import articles

DIMENSIONS = 64
WORDS = 30_000
LEAST_PAGES = 3


def _content_words(text: str) -> list[str]:
    return [word for word in lower_words(text) if word.isalpha() and len(word) > 2]


def learn_topics(sample: Iterable[Article], kb: Store, file: Path) -> None:
    """Write the topics of the sample's words and entities into `file`. `kb` resolves redirects."""
    redirects = {
        q.subject.value: q.object.value for q in kb.quads_for_pattern(None, NamedNode(SANA.canonical), None)
    }
    linked: list[set[str]] = []

    def texts() -> Iterable[str]:
        for article in sample:
            links = (*article.links, *(link for field in article.fields for link in field.links))
            iris = map(dbpedia_iri, {article.title, *(link.title for link in links)})
            linked.append({redirects.get(iri, iri) for iri in iris})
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
        entity_vectors=(unit(entities.T @ pages)[order] * 24).round().astype(np.int8),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=BUILTIN_MODEL, help="the folder that gets the topics")
    file = parser.parse_args().model / "linker" / "topics.npz"
    learn_topics(articles(for_the_linker=False), open_starter(), file)
