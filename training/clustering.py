"""Fit the weights of clustering and of its confidences: `python -m training.clustering`.

They learn from the parts of the training data that the network never saw, since it is too sure of the rest.
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from sanaphor.analysis.clustering.confidence import confidence_features
from sanaphor.analysis.clustering.decoder import with_clusters
from sanaphor.analysis.clustering.features import ANAPHOR_KINDS, Features
from sanaphor.analysis.clustering.weights import ClusteringWeights
from sanaphor.document import Document, Kind, Mention
from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.models import BUILTIN_MODEL
from sanaphor.pipeline import Pipeline, Settings
from sanaphor.word_index import WordIndex
from training.data import SET_ASIDE, is_set_aside
from training.everyday_corpora import clustered, gicoref, meantime, tne
from training.gold_chains import GoldChains, gum
from training.model.changes import NameChanger
from training.people import people

Choice = tuple[list[Features], list[bool]]
"""The features of each option, and whether it is right."""

_ROUNDS = 2
_CHANGED_COPIES, _LONGEST_CHANGED = 2, 400
_HE_OR_SHE = re.compile(r"\b(?:[Ss]?[Hh]e|him)\b")
_PRIOR = {"network": 1.0, "gender clashes, and another fits": -5.0, "is the subject that acts on it": -4.0}
"""The weights with no data: follow the network, the first names' log odds, and English grammar."""
_PULL_TO_PRIOR = {"he or she": 1.0, "shared name": 1.0}


def set_aside_keys() -> list[Document]:
    keys = [key for key in (*tne("train"), *gicoref(), *meantime()) if is_set_aside(key.id)]
    return keys + gum(*(f"train/{name}.*" for name in SET_ASIDE))


def with_people_changed(keys: Sequence[Document], documents: Sequence[Document]) -> Iterator[Document]:
    """Yield the texts in which people compete for a pronoun again, with other names and genders and no id."""
    changer, chance = NameChanger(people()), random.Random(0)
    for key, document in zip(keys, documents, strict=True):
        tokens, index = document.tokens, WordIndex.of_tokens(document.tokens)
        named = [mention for mention in document.mentions if mention.persons and mention.name]
        if (
            len({m.persons for m in named}) < 2
            or not _HE_OR_SHE.search(key.text)
            or len(tokens) > _LONGEST_CHANGED
        ):
            continue
        chains = {
            index.first_and_last(m.span): n for n, chain in enumerate(key.clusters) for m in chain.mentions
        }
        names = [index.first_and_last(mention.name) for mention in named]
        for _ in range(_CHANGED_COPIES):
            words = changer.changed(document.words, [token.tag for token in tokens], names, chains, chance)
            text, spans = "", []
            for word, token, before in zip(words, tokens, (0, *index.ends), strict=False):
                text += key.text[before : token.begin] + word
                spans.append((len(text) - len(word), len(text)))
            yield clustered(Document(text), {(spans[a][0], spans[b][1]): n for (a, b), n in chains.items()})


def choices(
    keys: Sequence[Document], documents: Sequence[Document], weights: ClusteringWeights
) -> dict[str, list[Choice]]:
    """Cluster with the weights so far, and label each choice that comes up on the way."""
    found: dict[str, list[Choice]] = defaultdict(list)
    for key, document in zip(keys, documents, strict=True):
        gold = GoldChains(key, document)

        def note(
            mention: Mention,
            kind: str,
            options: list[list[Mention]],
            rows: list[Features],
            gold=gold,
            key=key,
        ) -> None:
            if (chain := gold.chain(mention)) is None:
                return
            right = [gold.chain_of_most(option) == chain for option in options]
            # The corpora leave some pronouns alone, or cut their chains. Such a choice teaches nothing.
            opens_chain = gold.is_first(mention, chain)
            if not any(right) and opens_chain and (kind != "he or she" or gold.size(chain) > 1):
                right = ["stays" in row for row in rows]
            # Where the corpus cuts a chain, changing a text can leave a name with the wrong gender.
            is_spoiled = not key.id and any(
                is_right and _clashes(row) for is_right, row in zip(right, rows, strict=True)
            )
            if any(right) and not all(right) and not is_spoiled:
                found[kind].append((rows, right))

        with_clusters(document, weights, note)
    return found


def _clashes(row: Features) -> bool:
    return row.get("gender clashes, and another fits", 0) > 0.3


def fitted(examples: Sequence[Choice], pull: float) -> dict[str, float]:
    """Maximise the probability of the right options of each choice."""
    vectorizer = DictVectorizer(sparse=False)
    rows = vectorizer.fit_transform([row for options, _ in examples for row in options])
    right = np.array([flag for _, flags in examples for flag in flags])
    sizes = [len(flags) for _, flags in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    prior = np.array([_PRIOR.get(name, 0.0) for name in vectorizer.feature_names_])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(rows @ weights, -60, 60))
        of_all, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slopes = odds / np.repeat(of_all, sizes) - odds * right / np.repeat(of_right, sizes)
        away = weights - prior
        return np.log(of_all / of_right).sum() + pull * away @ away / 2, rows.T @ slopes + pull * away

    best = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, best.round(3).tolist(), strict=True))


def confidence_weights(keys: Sequence[Document], responses: Sequence[Document]) -> dict[str, float]:
    rows, labels = [], []
    for key, response in zip(keys, responses, strict=True):
        gold, owners = GoldChains(key, response), {}
        for cluster, mention, features in confidence_features(response):
            if id(cluster) not in owners:
                named = [m for m in cluster.mentions if m.name]
                owners[id(cluster)] = gold.chain_of_most(named or [cluster.mentions[0]])
            chain, owner = gold.chain(mention), owners[id(cluster)]
            is_left_alone = chain is not None and mention.kind is Kind.PRONOUN and gold.size(chain) == 1
            if None not in (chain, owner) and not is_left_alone:
                rows.append(features)
                labels.append(chain == owner)
    vectorizer = DictVectorizer()
    model = LogisticRegression(fit_intercept=False, max_iter=500).fit(vectorizer.fit_transform(rows), labels)
    return dict(zip(vectorizer.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def train(pipeline: Pipeline, keys: list[Document]) -> ClusteringWeights:
    documents = [pipeline.before_clustering(Document(key.text)) for key in keys]
    changed = list(with_people_changed(keys, documents))
    keys, documents = (
        keys + changed,
        documents + [pipeline.before_clustering(Document(key.text)) for key in changed],
    )
    weights = ClusteringWeights({kind: {"network": 1.0} for kind in ANAPHOR_KINDS}, {})
    for _ in range(_ROUNDS):
        found = choices(keys, documents, weights)
        weights = ClusteringWeights({k: fitted(found[k], _PULL_TO_PRIOR[k]) for k in ANAPHOR_KINDS}, {})
    print({kind: len(examples) for kind, examples in found.items()})
    responses = [
        pipeline.conclude(pipeline.linked(with_clusters(document, weights))) for document in documents
    ]
    return ClusteringWeights(weights.choices, confidence_weights(keys, responses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model", type=Path, default=BUILTIN_MODEL, help="the model's folder, which is changed"
    )
    model = parser.parse_args().model
    pipeline, keys = Pipeline(Settings(model=model), LocalKB(open_starter())), set_aside_keys()
    weights = train(pipeline, keys)
    (model / "clustering.json").write_bytes(
        msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n"
    )


if __name__ == "__main__":
    main()
