"""Train the default linker: `python -m training.linker STORE`, where STORE holds the KB in `data/kb`."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from pyoxigraph import Store
from sklearn.linear_model import LogisticRegression

from sanaphor import Sanaphor
from sanaphor.analysis.builtin.front_end import BuiltinFrontEnd
from sanaphor.ingest.starter import open_starter
from sanaphor.knowledge.linkers.default import Floats, LinkerModel, probabilities
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF, FEATURES
from sanaphor.models import BUILTIN_MODEL
from training.data import SET_ASIDE, choosing_documents, documents
from training.link_examples import Example, examples
from training.link_labels import Labelled, from_gum, from_wikipedia
from training.wikipedia import articles

Weights = dict[str, Floats]

# Under a half, since a name's probability is often shared among titles of what is nearly one thing.
LEAST_PROBABILITY = 0.3
# Each form of name departs from the shared weights only as far as its own examples demand.
_OWN_SCALE = 0.4


def fit(training: Sequence[Example]) -> Weights:
    forms = sorted({example.form for example in training})
    rows = np.vstack([example.rows for example in training])
    form_of = np.array([example.form for example in training for _ in example.right])
    right = [is_right for example in training for is_right in example.right]
    crossed = np.hstack([rows, *(rows * _OWN_SCALE * (form_of == form)[:, None] for form in forms)])
    model = LogisticRegression(C=1.0, fit_intercept=False, solver="newton-cholesky").fit(crossed, right)
    shared, *own = model.coef_.reshape(-1, len(FEATURES))
    return {form: shared + _OWN_SCALE * weights for form, weights in zip(forms, own, strict=True)}


def report(name: str, held_out: Sequence[Example], weights: Weights) -> None:
    """Print precision and recall on names with candidates, and how often each confidence is right."""
    picks = []
    for example in held_out:
        chances = probabilities(example.rows * weights[example.form], [len(example.rows)])
        picks.append((chances.max(), example.right[chances.argmax()], any(example.right)))
    confidence, right, findable = np.array(picks).T
    linked = confidence >= LEAST_PROBABILITY
    bands = [(confidence >= low) & (confidence < low + 0.2) for low in (0.0, 0.2, 0.4, 0.6, 0.8001)]
    calibration = ", ".join(f"{confidence[b].mean():.2f}: {right[b].mean():.2f}" for b in bands if b.any())
    precision, recall = right[linked].mean(), right[linked].sum() / findable.sum()
    print(f"{name}: {len(picks)} names, precision {precision:.3f}, recall {recall:.3f}; {calibration}")


def labelled_texts(model: Path) -> tuple[list[Labelled], dict[str, list[Labelled]]]:
    """Return the texts to train on, and those to choose on."""
    front_end = BuiltinFrontEnd(model)
    wikipedia = list(from_wikipedia(articles(for_the_linker=True), front_end))
    gum = (document for document in documents("gum/full/train/*") if document.id not in SET_ASIDE)
    choosing_gum = (document for part in choosing_documents("full").values() for document in part)
    cut = len(wikipedia) // 8
    choosing = {"Wikipedia": wikipedia[:cut], "GUM": list(from_gum(choosing_gum, front_end))}
    return [*wikipedia[cut:], *from_gum(gum, front_end)], choosing


def train(
    texts: list[Labelled], choosing: dict[str, list[Labelled]], stores: dict[str, Store], model: Path
) -> None:
    chance = random.Random(0)
    weights = fit([example for store in stores.values() for example in examples(texts, store, chance, model)])
    for kb, store in stores.items():
        for name, held_out in choosing.items():
            report(f"{name} with {kb}", list(examples(held_out, store, None, model)), weights)
    named = {form: dict(zip(COLUMN_OF, of.round(3).tolist(), strict=True)) for form, of in weights.items()}
    content = msgspec.json.encode(LinkerModel(LEAST_PROBABILITY, named))
    (model / "linker" / "weights.json").write_bytes(msgspec.json.format(content, indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument(
        "--model", type=Path, default=BUILTIN_MODEL, help="the folder whose linker is trained"
    )
    options = parser.parse_args()
    with Sanaphor(kb=options.store) as nlp:
        stores = {"the starter": open_starter(), "the store": nlp.store.database}
        train(*labelled_texts(options.model), stores, options.model)


if __name__ == "__main__":
    main()
