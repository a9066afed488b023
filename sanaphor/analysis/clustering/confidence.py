"""How likely each mention is to be in the right cluster, whatever put it there."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp, log

from sanaphor.analysis.clustering.features import Features
from sanaphor.analysis.clustering.weights import clustering_weights, weighted_sum
from sanaphor.document import Action, Cluster, Constraint, Document, Mention, Span, changed
from sanaphor.english import personal_pronoun

_PRONOUN_CLASSES = {"he": "he or she", "she": "he or she", "i": "I or you", "you": "I or you"}
_NEARLY_SURE = 0.995


def with_cluster_confidences(document: Document) -> Document:
    """Set `Mention.cluster_confidence` on each mention that Sanaphor put in a cluster.

    What a user says is not doubted: a correction, a rule of their own, or a cluster of the input.
    """
    weights = clustering_weights(document.model_folder).confidence
    sure = {span for c in document.constraints if c.is_correction and c.together for span in (c.a, c.b)}
    sure |= {decision.a for decision in document.decisions if decision.rule.startswith("user/")}
    confidences = {
        mention.span: 1.0 if mention.span in sure else 1 / (1 + exp(-weighted_sum(features, weights)))
        for _, mention, features in confidence_features(document)
        if mention.given_cluster is None
    }
    return document.map_mentions(
        lambda m: changed(m, cluster_confidence=round(confidences[m.span], 2)) if m.span in confidences else m
    )


def confidence_features(document: Document) -> Iterator[tuple[Cluster, Mention, Features]]:
    """Describe how each mention is connected to its cluster's first name, or else to its first mention."""
    ties = {constraint.a: constraint for constraint in document.constraints if constraint.together}
    moved = {decision.a for decision in document.decisions if decision.action is not Action.SPLIT}
    main = document.main_cluster
    for cluster in (cluster for cluster in document.clusters if len(cluster.mentions) > 1):
        spans = {mention.span for mention in cluster.mentions}
        inside = {m.span: [pair for pair in m.antecedents if pair[0] in spans] for m in cluster.mentions}
        # Where a rule or the main concept overruled the network, its probabilities say nothing.
        for span in spans if cluster is main else spans & moved:
            if sum(chance for _, chance in inside[span]) < 0.5:
                inside[span] = []
        yield from ((cluster, *described) for described in _described(cluster.mentions, inside, ties))


def _described(
    mentions: Sequence[Mention],
    inside: Mapping[Span, list[tuple[Span, float]]],
    ties: Mapping[Span, Constraint],
) -> Iterator[tuple[Mention, Features]]:
    """`inside` has each mention's antecedents within its cluster."""
    anchor = next((mention for mention in mentions if mention.name), mentions[0])
    steps = {span: sum(chance for _, chance in antecedents) for span, antecedents in inside.items()}
    # A chain's probability is the product of its steps. What comes before the anchor hangs on the anchor's.
    chains: dict[Span, float] = {}
    for mention in mentions:
        antecedents = inside[mention.span]
        if mention.begin < anchor.begin:
            chains[mention.span] = (steps[anchor.span] or 1.0) * (steps[mention.span] or 1.0)
        elif mention.name or not antecedents or mention is anchor:
            chains[mention.span] = 1.0
        else:
            chains[mention.span] = sum(chance * chains.get(span, 1.0) for span, chance in antecedents)
    for mention in (mention for mention in mentions if mention is not anchor):
        pronoun, tie = personal_pronoun(mention), ties.get(mention.span)
        kind = _PRONOUN_CLASSES.get(pronoun.subject, pronoun.subject) if pronoun else mention.kind
        features = {"bias": 1.0, f"is {kind}": 1.0, "cluster has a name": float(bool(anchor.name))}
        step = steps[mention.span] or (steps[anchor.span] if mention.begin < anchor.begin else 0.0)
        if tie and tie.b in inside:
            features |= {"tied": 1.0, "chain of its partner": _log_odds(chains[tie.b])}
        elif step:
            features["chain"] = _log_odds(min(chains[mention.span], step))
        else:
            features["placed by a rule"] = 1.0
        yield mention, features


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _NEARLY_SURE), _NEARLY_SURE)
    return log(bounded / (1 - bounded))
