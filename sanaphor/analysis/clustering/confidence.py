"""How likely each mention is to be in the right cluster, whatever put it there."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import exp, log

from sanaphor.analysis.clustering.features import Features
from sanaphor.analysis.clustering.weights import clustering_weights, weighted_sum
from sanaphor.document import Cluster, Constraint, Document, Kind, Mention, Span
from sanaphor.english import personal_pronoun

_PRONOUN_CLASSES = {"he": "he or she", "she": "he or she", "i": "I or you", "you": "I or you"}
_NEARLY_SURE = 0.995


def with_cluster_confidences(document: Document) -> Document:
    """Set `Mention.cluster_confidence` in each cluster of two or more."""
    weights = clustering_weights(document.model_folder).confidence
    corrected = {span for c in document.constraints if c.is_correction and c.together for span in (c.a, c.b)}
    confidences = {
        mention.span: 1.0 if mention.span in corrected else 1 / (1 + exp(-weighted_sum(features, weights)))
        for _, mention, features in confidence_features(document)
    }
    return document.map_mentions(
        lambda m: replace(m, cluster_confidence=round(confidences[m.span], 2)) if m.span in confidences else m
    )


def confidence_features(document: Document) -> Iterator[tuple[Cluster, Mention, Features]]:
    """Describe how each mention is connected to its cluster's first name, or else to its first mention."""
    ties = {constraint.a: constraint for constraint in document.constraints if constraint.together}
    for cluster in document.clusters:
        if len(cluster.mentions) > 1:
            yield from ((cluster, mention, features) for mention, features in _of_cluster(cluster, ties))


def _of_cluster(cluster: Cluster, ties: Mapping[Span, Constraint]) -> Iterator[tuple[Mention, Features]]:
    mentions = cluster.mentions
    anchor = next((mention for mention in mentions if mention.name), mentions[0])
    spans = {mention.span for mention in mentions}
    inside = {m.span: [(span, chance) for span, chance in m.antecedents if span in spans] for m in mentions}
    steps = {span: sum(chance for _, chance in antecedents) for span, antecedents in inside.items()}
    # A chain's probability is the product of its steps. What comes before the anchor hangs on the anchor's.
    chains: dict[Span, float] = {}
    for mention in mentions:
        antecedents = inside[mention.span]
        if mention.begin < anchor.begin:
            chains[mention.span] = steps[anchor.span] * (steps[mention.span] or 1.0)
        elif mention.name or not antecedents or mention is anchor:
            chains[mention.span] = 1.0
        else:
            chains[mention.span] = sum(chance * chains.get(span, 1.0) for span, chance in antecedents)
    for mention in mentions:
        if mention is anchor:
            continue
        pronoun, tie = personal_pronoun(mention), ties.get(mention.span)
        kind = (
            _PRONOUN_CLASSES.get(pronoun.subject, pronoun.subject)
            if pronoun
            else mention.kind or Kind.DESCRIPTION
        )
        features = {"bias": 1.0, f"is {kind}": 1.0, "cluster has a name": float(bool(anchor.name))}
        if tie and tie.b in spans:
            features |= {"tied": 1.0, "chain of its partner": _log_odds(chains[tie.b])}
        elif steps[mention.span] or (mention.begin < anchor.begin and steps[anchor.span]):
            step = steps[mention.span] or steps[anchor.span]
            features |= {"step": _log_odds(step), "chain": _log_odds(min(chains[mention.span], step))}
            features["name by the network"] = float(bool(mention.name))
        else:
            features["name by a rule" if mention.name else "placed by a rule or by the input"] = 1.0
        yield mention, features


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _NEARLY_SURE), _NEARLY_SURE)
    return log(bounded / (1 - bounded))
