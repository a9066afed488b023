"""The default linker: a logistic model of whether each candidate is right. It may find that none is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, chain
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from sanaphor.document import Candidate, Document, LinkSource, Mention, changed
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF, FEATURES
from sanaphor.knowledge.linkers.features.matrix import FeatureMatrix, candidate_features, document_names
from sanaphor.knowledge.linkers.features.reader import Reader
from sanaphor.knowledge.own.choosing import Namesake, own_candidates, stems
from sanaphor.knowledge.spellings import lower_words
from sanaphor.knowledge.types.descriptions import with_described_types
from sanaphor.models import load_model

Floats = NDArray[np.float64]

_MOST_REASONS = 4
_TRUST_ACROSS_CLUSTERS = 0.9
_TOPIC_COLUMNS = [
    COLUMN_OF[f"topic_fits_{context}"] for context in ("nearby_words", "whole_text", "other_names")
]
_SENTENCES = list(dict.fromkeys((f.sentence, f.sentence_against) for f in FEATURES if f.sentence))
_IN_SENTENCE = np.array([[f.sentence == sentence for sentence, _ in _SENTENCES] for f in FEATURES], float)


class LinkerModel(msgspec.Struct, dict=True):
    """The content of a model's `linker/weights.json`."""

    least_probability: float
    weights: dict[str, dict[str, float]]
    """By the form of the name, then by the name of the feature. A feature with none counts for nothing."""
    reader: Reader | None = None

    @cached_property
    def vectors(self) -> dict[str, Floats]:
        """The weights of each form of name, in the order of `FEATURES`."""
        return {form: np.array([of.get(f.name, 0.0) for f in FEATURES]) for form, of in self.weights.items()}


def least_confidence(document: Document) -> float:
    """Return the least probability at which a link is stated: the document's own, or else its model's."""
    if document.min_confidence is None:
        return linker_of_model(document.model_folder).least_probability
    return document.min_confidence


def link(document: Document) -> Document:
    """Rank the candidates of each name, and link it to the best one if that is likely enough."""
    document = with_described_types(document)
    ranked = {m.span: candidates for name, candidates in _candidates(document).items() for m in name.mentions}
    least = least_confidence(document)

    def linked(mention: Mention) -> Mention:
        if not (candidates := ranked.get(mention.span)):
            return mention
        best, probability = candidates[0].entity, _probability(candidates[0])
        if mention.own_link or probability < least:
            return changed(mention, candidates=candidates)
        return changed(
            mention,
            candidates=candidates,
            own_link=best,
            link_source=LinkSource.LINKER,
            own_confidence=probability,
        )

    return document.map_mentions(linked)


@cache
def linker_of_model(folder: Path | None) -> LinkerModel:
    """Read the weights in a model's folder. Raises ValueError if they are not for this linker's features."""
    file = load_model(folder).folder / "linker" / "weights.json"
    try:
        model = msgspec.json.decode(file.read_bytes(), type=LinkerModel)
        if unknown := set().union(*model.weights.values()) - COLUMN_OF.keys():
            raise ValueError(f"there is no feature {min(unknown)!r}")
    except (msgspec.DecodeError, ValueError) as error:
        raise ValueError(f"{file} does not fit the linker ({error}); run python -m training.linker") from None
    return model


def probabilities(terms: Floats, sizes: list[int]) -> Floats:
    """Turn each row of weighted features into a probability. Those of one name add up to 1 at most."""
    alone = 1 / (1 + np.exp(-np.clip(terms.sum(axis=1), -30, 30)))
    totals = np.add.reduceat(alone, np.cumsum([0, *sizes[:-1]]))
    shared_out: Floats = alone / np.repeat(np.maximum(totals, 1.0), sizes)
    return shared_out


def _candidates(document: Document) -> dict[Name, tuple[Candidate, ...]]:
    """Return the ranked candidates of each name: the public ones, the user's, or those of a fuller name."""
    model, clusters = linker_of_model(document.model_folder), document_names(document)
    ranked: dict[Name, tuple[Candidate, ...]] = {}
    rows: dict[Name, Floats] = {}
    if matrix := candidate_features(document, clusters, model.reader):
        names = [use.name for use in matrix.uses]
        ranked = dict(zip(names, _ranked(matrix, model), strict=True))
        starts = accumulate(matrix.sizes, initial=0)
        rows = {name: matrix.rows[start:] for name, start in zip(names, starts, strict=False)}
    if with_own := [name for name in chain(*clusters) if name.own and not name.fuller]:
        text_stems = stems(set(lower_words(document.text)))
        for name in with_own:
            public = ranked.get(name, ())
            namesake = _namesake(name, public, rows[name]) if public else None
            own = own_candidates(document, name, text_stems, namesake)
            ranked[name] = _likeliest_first([*own, *_scaled(public, 1 - sum(map(_probability, own)))])
    for of_cluster in clusters:
        for name in (name for name in of_cluster if name.fuller):
            trust = 1.0 if name.fuller[0] in of_cluster else _TRUST_ACROSS_CLUSTERS
            ranked[name] = _inherited([ranked.get(full, ()) for full in name.fuller], trust)
    return ranked


def _namesake(name: Name, public: tuple[Candidate, ...], rows: Floats) -> Namesake:
    """Return what speaks for the public entities of a name, given the rows of their features."""
    own_rows = rows[: len(name.counts)]
    best = own_rows[list(name.counts).index(public[0].entity)]
    return Namesake(_probability(public[0]), bool(best[COLUMN_OF["described"]]), best[_TOPIC_COLUMNS].sum())


def _inherited(of_fuller: list[tuple[Candidate, ...]], trust: float) -> tuple[Candidate, ...]:
    """Share a short name's probability among the candidates of the full names that it may stand for."""
    if len(of_fuller) == 1:
        return of_fuller[0] if trust == 1 else tuple(_scaled(of_fuller[0], trust))
    merged: dict[object, Candidate] = {}
    for candidate in _scaled(chain(*of_fuller), trust / len(of_fuller)):
        earlier = _probability(merged[candidate.entity]) if candidate.entity in merged else 0.0
        merged[candidate.entity] = replace(candidate, probability=_probability(candidate) + earlier)
    return _likeliest_first(merged.values())


def _probability(candidate: Candidate) -> float:
    return candidate.probability or 0.0


def _scaled(candidates: Iterable[Candidate], factor: float) -> list[Candidate]:
    return [Candidate(c.entity, c.count, c.exact, _probability(c) * factor, c.reasons) for c in candidates]


def _likeliest_first(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    return tuple(sorted(candidates, key=_probability, reverse=True))


def _ranked(matrix: FeatureMatrix, model: LinkerModel) -> Iterator[tuple[Candidate, ...]]:
    """Yield each name's candidates, likeliest first."""
    terms = matrix.rows * np.repeat([model.vectors[form] for form in matrix.forms], matrix.sizes, axis=0)
    chances, reasons = iter(probabilities(terms, matrix.sizes).tolist()), _reasons(terms)
    for name in (use.name for use in matrix.uses):
        candidates = [
            Candidate(entity, count, entity in name.exact, next(chances), next(reasons))
            for entity, count in name.counts.items()
        ]
        yield _likeliest_first(candidates)


def _reasons(terms: Floats) -> Iterator[tuple[tuple[str, float], ...]]:
    """Yield the sentences that weigh most for each candidate, each with what it adds to the log odds."""
    terms = terms @ _IN_SENTENCE
    weightiest = np.argsort(-np.abs(terms), axis=1)[:, :_MOST_REASONS]
    amounts = np.take_along_axis(terms, weightiest, axis=1).round(2)
    for columns, row in zip(weightiest.tolist(), amounts.tolist(), strict=True):
        said = zip(map(_SENTENCES.__getitem__, columns), row, strict=True)
        yield tuple([(against if n < 0 and against else sentence, n) for (sentence, against), n in said if n])
