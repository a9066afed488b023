"""Train the scorer of identities: `python -m training.identities.scorer`.

Its examples are the pairs of bundles that a store compares: in ECB+'s training topics, and among namesakes
and families made of Wikipedia's biographies. Each collection is used with its links and without.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from sanaphor.corpus.identities.scorer import FEATURES, WEIGHTS_FILE, features, is_sure
from training.identities.gold import Collection, biographies, ecb_topics, families, namesakes
from training.identities.scoring import annotated, cluster_at, stored, without_links

_INVERSE_REGULARISATION = 0.3
_SCALES = dict.fromkeys(
    ("prior", "common_name", "same_document", "shared_names", "topic", "near_words"), 20.0
)
"""A larger scale means less regularisation. The other features are rare, and would get wild weights."""

Example = tuple[dict[str, float], bool, float]
"""The features of a pair, whether the two are one thing, and the pair's weight."""


def examples(collection: Collection) -> Iterator[Example]:
    documents = {str(document.iri): document for document in collection.documents}
    with stored(collection.documents).keeper.opened() as (index, bundles):
        records = index.rows("SELECT iri, begin, end, bundle FROM records JOIN documents ON id = document")
        bundle_at = {(iri, (begin, end)): bundle for iri, begin, end, bundle in records}
        votes: dict[int, Counter[str]] = defaultdict(Counter)
        for (iri, span), who in collection.gold.items():
            cluster = cluster_at(documents[iri], span)
            if cluster and (id := bundle_at.get((iri, cluster.mentions[0].span))):
                votes[id][who] += 1
        gold = {id: counts.most_common(1)[0][0] for id, counts in votes.items()}
        for id in gold:
            own = bundles.evidence(bundles[id])
            others = {other.id: bundles.evidence(other) for other in bundles.candidates(bundles[id])}
            compared = [other for other in others if other in gold and not is_sure(own, others[other])]
            # A crowded name has many pairs, and must not outweigh all the other names.
            for other in compared:
                yield features(own, others[other]), gold[id] == gold[other], len(compared) ** -0.5


def fit(found: list[Example]) -> dict[str, float]:
    rows = np.array([[values.get(name, 0.0) for name in FEATURES] for values, _, _ in found], float)
    model = LogisticRegression(C=_INVERSE_REGULARISATION, fit_intercept=False, max_iter=2000)
    scales = np.array([_SCALES.get(name, 1.0) for name in FEATURES])
    model.fit(rows * scales, [is_one for _, is_one, _ in found], [weight for _, _, weight in found])
    return {
        name: round(float(weight), 3) for name, weight in zip(FEATURES, model.coef_[0] * scales, strict=True)
    }


def main() -> None:
    topics, people = annotated(ecb_topics("Train")), biographies("train")
    made_up = annotated([*namesakes(people), *families(people, 1)])
    collections = [*topics, *made_up]
    found = [pair for each in (*collections, *map(without_links, collections)) for pair in examples(each)]
    WEIGHTS_FILE.write_text(json.dumps(fit(found), indent=1) + "\n", encoding="utf-8")
    print(f"Learned from {len(found):,} pairs.")


if __name__ == "__main__":
    main()
