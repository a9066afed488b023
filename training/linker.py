"""Train the default linker: `python -m training.linker STORE`, where STORE holds the KB in `data/kb`."""

import argparse
import gc
import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from pyoxigraph import Store
from sklearn.linear_model import LogisticRegression

from sanaphor import Sanaphor
from sanaphor.document import Document
from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.linkers.default import Floats, probabilities
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF, FEATURES
from sanaphor.knowledge.linkers.features.reader import Reader
from sanaphor.knowledge.linkers.features.topics import topics_of_model
from sanaphor.models import BUILTIN_MODEL, load_model
from sanaphor.pipeline import Pipeline, Settings
from training.data import SET_ASIDE, choosing_documents, documents
from training.linking.examples import Example, examples
from training.linking.passages import Passage, from_gum, from_wikipedia
from training.linking.reader import cross_fitted, fill_in
from training.linking.strangers import Strangers
from training.wikipedia import articles

Weights = dict[str, Floats]

LEAST_PROBABILITY = 0.5
# Each form of name departs from the shared weights only as far as its own examples demand.
_OWN_SCALE = 0.4
_SOURCE_WEIGHTS = {"famous": 2.5, "everyday role": 1.5, "only meaning": 0.7}
_WEIGHT_OF_ORGANISATIONS_IN_NEWS = 4.0
"""The passages were chosen for their people, so they have far fewer companies than news does."""
_HELD_OUT = 10
"""One passage in so many is kept to report on. GUM has sets of its own for that."""
_CHOOSING_GUM = "GUM, to choose on"


def fit(training: Sequence[Example]) -> Weights:
    forms = sorted({example.form for example in training})
    rows = np.vstack([example.rows for example in training]).astype(np.float32)
    form_of = np.array([example.form for example in training for _ in example.right])
    right = np.concatenate([example.right for example in training])
    crossed = np.hstack([rows, *(rows * _OWN_SCALE * (form_of == form)[:, None] for form in forms)])
    model = LogisticRegression(C=1.0, fit_intercept=False, solver="newton-cholesky")
    model.fit(crossed, right, np.repeat(list(map(_weight, training)), [len(e.right) for e in training]))
    shared, *own = model.coef_.reshape(-1, len(FEATURES)).astype(float)
    most = [feature.most_weight for feature in FEATURES]
    return {form: np.minimum(shared + _OWN_SCALE * of, most) for form, of in zip(forms, own, strict=True)}


def _weight(example: Example) -> float:
    """Say how much an example counts. Real strangers bear rare or famous names less often than ours do."""
    if example.source.startswith("strangers") and example.form == "long person":
        rarity, fame, prominence = (
            example.rows[0, COLUMN_OF[f]] for f in ("rare_first_name", "fame", "prominent")
        )
        return (1.2 - rarity**0.5) * max(1.5 - 0.25 * fame - 0.4 * prominence, 0.3)
    if example.source == "only meaning" and example.form.endswith("organization"):
        return _WEIGHT_OF_ORGANISATIONS_IN_NEWS
    return _SOURCE_WEIGHTS.get(example.source, 1.0)


def report(name: str, held_out: Sequence[Example], weights: Weights) -> None:
    """Print the right and wrong links on names with candidates, and how often each confidence is right."""
    picks = []
    for example in held_out:
        chances = probabilities(example.rows * weights[example.form], [len(example.rows)])
        picks.append((chances.max(), example.right[chances.argmax()], any(example.right)))
    confidence, right, findable = np.array(picks).T
    linked = confidence >= LEAST_PROBABILITY
    bands = [(confidence >= low) & (confidence < high) for low, high in ((0.2, 0.5), (0.5, 0.8), (0.8, 1.1))]
    calibration = ", ".join(f"{confidence[b].mean():.2f}: {right[b].mean():.2f}" for b in bands if b.any())
    counts = f"{right[linked].sum():.0f} right of {findable.sum():.0f}, {(1 - right[linked]).sum():.0f} wrong"
    print(f"{name}: {len(picks)} names, {counts}; {calibration}")


def labelled_passages(stores: dict[str, Store], model: Path, cache: Path | None) -> list[Passage]:
    if cache and cache.exists():
        return msgspec.json.decode(cache.read_bytes(), type=list[Passage])
    gum = (document for document in documents("gum/full/train/*") if document.id not in SET_ASIDE)
    choosing = from_gum(document for part in choosing_documents("full").values() for document in part)
    passages = [
        *from_wikipedia(articles(for_the_linker=True)),
        *from_gum(gum),
        *Strangers(*stores.values(), topics_of_model(model)).passages(),
        *(msgspec.structs.replace(passage, source=_CHOOSING_GUM) for passage in choosing),
    ]
    if cache:
        cache.write_bytes(msgspec.json.encode(passages))
    return passages


def train(texts: list[tuple[Passage, Document]], stores: dict[str, Store], model: Path) -> None:
    def is_held_out(number: int) -> bool:
        source = texts[number][0].source
        return source == _CHOOSING_GUM or (source != "GUM" and number % _HELD_OUT == 0)

    chance, training, held_out = random.Random(0), [], defaultdict(list)
    for kb, store in stores.items():
        for example in examples(texts, store, lambda number: None if is_held_out(number) else chance):
            group = f"{example.source}, with {kb}"
            (held_out[group] if is_held_out(example.text) else training).append(example)
    reader = cross_fitted(training, load_model(model).version.rpartition("-")[0])
    weights = fit(training)
    for group, of_group in held_out.items():
        fill_in(of_group, reader)
        report(group, of_group, weights)
    _write(weights, reader, model / "linker" / "weights.json")


def _write(weights: Weights, reader: Reader, file: Path) -> None:
    """Write the weights one to a line, and the reader's many numbers in a single line."""
    named = {form: dict(zip(COLUMN_OF, of.round(3).tolist(), strict=True)) for form, of in weights.items()}
    readable = json.dumps({"least_probability": LEAST_PROBABILITY, "weights": named}, indent=1)
    file.write_text(f'{readable[:-2]},\n "reader": {msgspec.json.encode(reader).decode()}\n}}\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument(
        "--model", type=Path, default=BUILTIN_MODEL, help="the folder whose linker is trained"
    )
    parser.add_argument("--passages", type=Path, help="a file that keeps the labelled texts for the next run")
    parser.add_argument("--gum", action="store_true", help="also report on GUM's sets for choosing")
    options = parser.parse_args()
    # The documents stay alive to the end, and each collection would walk through them all.
    gc.disable()
    with Sanaphor(kb=options.store) as nlp:
        stores = {"the starter": open_starter(), "the store": nlp.store.database}
        passages = labelled_passages(stores, options.model, options.passages)
        passages = [p for p in passages if p.is_worth_reading and (options.gum or p.source != _CHOOSING_GUM)]
        settings = Settings(model=options.model, linker=lambda document: document)
        pipeline = Pipeline(settings, LocalKB(stores["the starter"]))
        train([(passage, passage.annotated(pipeline)) for passage in passages], stores, options.model)


if __name__ == "__main__":
    main()
